from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def retire_old_cuts(apps: Any, schema_editor: Any) -> None:
    """A pair that was re-cut used to stay in the queue beside its new cut."""
    items, reviews = (apps.get_model("annotate", name).objects for name in ("Item", "Review"))
    decisions = apps.get_model("annotate", "Decision").objects
    recut = apps.get_model("annotate", "Pair").objects.filter(recut_from__status="open")
    for new, old in list(recut.order_by("pk").values_list("pk", "recut_from")):
        makers = reviews.filter(item=new).values("user")
        answers = reviews.filter(item=old, label="bad_split", user__in=makers)
        answer = answers.filter(decision__recut_to=None).order_by("decision").first()
        if answer and not reviews.filter(item=new, label="bad_split").exists():
            decisions.filter(pk=answer.decision_id).update(recut_to=new)
            items.filter(pk=old).update(status="recut")
            reviews.filter(item=old).update(assigned=False)


class Migration(migrations.Migration):
    dependencies = [
        ("annotate", "0009_import_changes_and_erased_cases"),
    ]

    operations = [
        migrations.AddField(
            model_name="decision",
            name="previous",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="annotate.decision",
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="recut_to",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="annotate.item",
            ),
        ),
        migrations.AddField(
            model_name="review",
            name="requested_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="review",
            name="saw_others",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="decision",
            name="action",
            field=models.CharField(
                choices=[
                    ("answer", "Answer"),
                    ("skip", "Skip"),
                    ("undo", "Undo"),
                    ("withdraw", "Withdraw"),
                    ("settle", "Settle"),
                    ("reopen", "Reopen"),
                ],
                max_length=8,
            ),
        ),
        migrations.RunPython(retire_old_cuts, migrations.RunPython.noop),
    ]
