"""Changes names and choices in Python alone. Every table and column stays as it is."""

from django.db import migrations, models

from annotate.tasks.base.registry import first_kind, kind_choices, label_choices

EVENT_CATEGORIES = [
    ("import", "Import"),
    ("export", "Export"),
    ("people", "People"),
    ("evaluation", "Evaluation"),
    ("model", "Model"),
    ("erasure", "Erasure"),
    ("backup", "Backup"),
]
IMPORT_CHANGES = [
    ("pair_added", "Pair Added"),
    ("gist_added", "Gist Added"),
    ("superseded", "Superseded"),
    ("held_out", "Held Out"),
]


class Migration(migrations.Migration):
    dependencies = [("annotate", "0013_new_labels_of_old_projects")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("pair", "annotate_pair"),
                migrations.RenameModel("Pair", "ClausePair"),
                migrations.RenameField("event", "kind", "category"),
                migrations.AlterField(
                    "event",
                    "category",
                    models.CharField(max_length=10, choices=EVENT_CATEGORIES, db_column="kind"),
                ),
                migrations.RenameField("importchange", "kind", "change"),
                migrations.AlterField(
                    "importchange",
                    "change",
                    models.CharField(max_length=10, choices=IMPORT_CHANGES, db_column="kind"),
                ),
                migrations.AlterField(
                    "project",
                    "kind",
                    models.CharField(
                        "kind of work", max_length=10, choices=kind_choices, default=first_kind
                    ),
                ),
                *(
                    migrations.AlterField(
                        model,
                        "label",
                        models.CharField(max_length=10, choices=label_choices, blank=True),
                    )
                    for model in ("item", "decision", "review")
                ),
            ]
        )
    ]
