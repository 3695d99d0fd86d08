"""Finds a project's judgments by words, court, date and status, for the list and the API."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet

from annotate.blindness import (
    DECIDED,
    answers_with_hidden_outcome,
    items_not_awaiting,
    note_outcomes_shown,
    unfinished_evaluation_sets,
)
from annotate.models import Item, Membership
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.search.index import GIST, TEXT, judgments_containing

LOOKUPS = {
    "court": "court",
    "case_type": "case_type",
    "since": "date__gte",
    "until": "date__lte",
    "status": "item__status",
}


def list_judgments(member: Membership, asked: Mapping[str, Any]) -> QuerySet[Judgment]:
    """Leaves out none, so a list that is filtered by outcome makes the member's answers final."""
    if asks_for_outcome(asked):
        note_outcomes_shown(member)
    return matching_judgments(member, asked).order_by("pk")


def asks_for_outcome(asked: Mapping[str, Any]) -> bool:
    return bool(asked.get("within")) or asked.get("status") in DECIDED


def matching_judgments(member: Membership, asked: Mapping[str, Any]) -> QuerySet[Judgment]:
    listed = Judgment.objects.exclude(item__status=Item.Status.CHECK)
    listed = listed.exclude(item__evaluation__in=unfinished_evaluation_sets(member))
    found = listed.filter(**{LOOKUPS[name]: asked[name] for name in LOOKUPS if asked.get(name)})
    if asks_for_outcome(asked):
        # Being found, or not, would tell whether the others agreed.
        found = found.exclude(pk__in=answers_with_hidden_outcome(member).values("item"))
    if in_gists := asked.get("within") == "gists":
        settled = items_not_awaiting(member).filter(pk=OuterRef("pk"), label=GistLabel.GIST)
        found = found.filter(Exists(settled))
    if not asked.get("words"):
        return found.filter(item__project=member.project_id)
    # Adding 0 keeps SQLite from walking every item of the project.
    found = found.alias(within=F("item__project") + 0).filter(within=member.project_id)
    return judgments_containing(
        found, member.project_id, asked["words"], GIST if in_gists else TEXT
    )
