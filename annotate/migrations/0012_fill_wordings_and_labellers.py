"""Stores what earlier releases worked out on each use, so that gists and sets stay as they were."""

from typing import Any

from django.db import migrations

from models_app.spans import chosen


def fill_wordings(apps: Any, editor: Any) -> None:
    judgments = apps.get_model("annotate", "Judgment").objects
    worded = apps.get_model("annotate", "Decision").objects.exclude(wording="")
    keys = judgments.filter(item__label="gist", item__in=worded.values("item")).values_list("pk")
    for (key,) in list(keys):
        judgment = judgments.select_related("item__document").get(pk=key)
        judgments.filter(pk=key).update(worded_by=_published_wording(judgment))


def _published_wording(judgment: Any) -> Any:
    item = judgment.item
    if item.settlement and item.settlement.wording:
        return item.settlement
    confirmed = chosen(item.document.text, judgment.sentences, judgment.spans)
    answers = item.reviews.filter(state="answered").exclude(decision__wording="")
    for review in answers.order_by("decision"):
        if chosen(item.document.text, judgment.sentences, review.decision.spans) == confirmed:
            return review.decision
    return None


def fill_labellers(apps: Any, editor: Any) -> None:
    reviews = apps.get_model("annotate", "Review").objects
    for evaluation in apps.get_model("annotate", "EvaluationSet").objects.filter(labellers=None):
        members = evaluation.project.memberships.values("user")
        seats = reviews.filter(item__evaluation=evaluation, assigned=True, user__in=members)
        evaluation.labellers.set(set(seats.values_list("user", flat=True)))


class Migration(migrations.Migration):
    dependencies = [("annotate", "0011_outcomes_and_substitutes")]

    operations = [
        migrations.RunPython(fill_wordings, migrations.RunPython.noop),
        migrations.RunPython(fill_labellers, migrations.RunPython.noop),
    ]
