from typing import Any

from django.db import migrations

# Both spoke of the present, and stayed on the page after it had changed.
REWORDED = {
    "It was uploaded, and waits for an admin to put it in use.": "It did not go live by itself, since it was uploaded.",
    "It was kept aside, since the version in use is pinned.": "It was kept aside, since the version in use was pinned.",
}


def list_new_labels(apps: Any, schema_editor: Any) -> None:
    NewLabel = apps.get_model("annotate", "NewLabel")
    for project in apps.get_model("annotate", "Project").objects.all():
        items = project.items.exclude(confirmed_at=None)
        trained = project.lineage.jobs.filter(task="train", status="done").order_by("pk").last()
        if trained:
            items = items.filter(confirmed_at__gt=trained.started_at or trained.created_at)
        keys = items.values_list("pk", flat=True)
        rows = [NewLabel(item_id=key, project=project) for key in keys]
        NewLabel.objects.bulk_create(rows, batch_size=300, ignore_conflicts=True)


def reword_verdicts(apps: Any, schema_editor: Any) -> None:
    for model, field in (("ModelVersion", "verdict"), ("Job", "results")):
        rows = apps.get_model("models_app", model).objects
        for key, notes in rows.values_list("pk", field):
            if any(one["template"] in REWORDED for one in notes):
                for one in notes:
                    one["template"] = REWORDED.get(one["template"], one["template"])
                rows.filter(pk=key).update(**{field: notes})


class Migration(migrations.Migration):
    dependencies = [("annotate", "0012_fill_wordings_and_labellers")]

    operations = [
        migrations.RemoveField(model_name="project", name="training_asked_at"),
        migrations.RunPython(list_new_labels, migrations.RunPython.noop),
        migrations.RunPython(reword_verdicts, migrations.RunPython.noop),
    ]
