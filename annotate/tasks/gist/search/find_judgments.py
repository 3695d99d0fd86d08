"""Finds a project's judgments by words, court, date and status, for the list and the API."""

import re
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
from annotate.tasks.gist.models import GistTerm, Judgment
from annotate.tasks.gist.search.index import GIST, TEXT, judgments_containing
from annotate.tasks.gist.triage.shown import by_priority, with_priority
from models_app.gist.text.dates import NUMERAL, read_number, squeeze

LOOKUPS = {
    "court": "court",
    "case_type": "case_type",
    "since": "date__gte",
    "until": "date__lte",
    "status": "item__status",
    "outcome": "item__label",
}
# For each filter, the terms of a gist that it looks among, and their field.
TERMS = {
    "keyword": ("keyword", "value"),
    "statute": ("statute", "value"),
    "law": ("statute", "law"),
}
WITH_OUTCOME = (Item.Status.CONFIRMED, Item.Status.OFFICIAL)
_CASE_NUMBER = re.compile(
    rf"(?:民國)?({NUMERAL})(?:年度?|,)?([\u4e00-\u9fff()]{{1,10}}?)字?[第,]?({NUMERAL})號?"
)


def list_judgments(member: Membership, asked: Mapping[str, Any]) -> QuerySet[Judgment]:
    """Leaves out none, so a list that is filtered by outcome makes the member's answers final."""
    if asks_for_outcome(asked):
        note_outcomes_shown(member)
    judgments = with_priority(matching_judgments(member, asked), member.project)
    return order_list(member, judgments, asked)


def order_list(
    member: Membership, judgments: QuerySet[Judgment], asked: Mapping[str, Any]
) -> QuerySet[Judgment]:
    if asked.get("order") == "priority":
        return by_priority(judgments, member.project)
    return judgments.order_by("pk")


def asks_for_outcome(asked: Mapping[str, Any]) -> bool:
    return _asks_for_label(asked) or asked.get("status") in DECIDED


def _asks_for_label(asked: Mapping[str, Any]) -> bool:
    return any(map(asked.get, ("within", "outcome", *TERMS)))


def judgments_with_visible_gist(member: Membership) -> QuerySet[Judgment]:
    """It makes no answer final, so it leaves out those on which the member can change theirs."""
    return matching_judgments(member, {"outcome": GistLabel.GIST})


def read_case_number(written: str) -> str:
    """Such as 106年度台上字第116號, from that or from 106台上116. Empty if it is no number."""
    if not (found := _CASE_NUMBER.fullmatch(squeeze(written))):
        return ""
    year, word, number = found.groups()
    return f"{read_number(year)}年度{word.replace('臺', '台')}字第{read_number(number)}號"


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
    if any(map(asked.get, ("outcome", *TERMS))):
        decided = items_not_awaiting(member).filter(pk=OuterRef("pk"), status__in=WITH_OUTCOME)
        found = found.filter(Exists(decided))
    for name in filter(asked.get, TERMS):
        category, field = TERMS[name]
        terms = GistTerm.objects.filter(category=category, **{field: asked[name]})
        found = found.filter(pk__in=terms.values("judgment"))
    own = found.filter(item__project=member.project_id)
    if not asked.get("words"):
        return own
    # The full form of a number is searched as words, which finds those who cite the case too.
    number = "" if "字第" in squeeze(asked["words"]) else read_case_number(asked["words"])
    if number and (numbered := own.filter(number=number)).exists():
        return numbered
    # Adding 0 keeps SQLite from walking every item of the project.
    found = found.alias(within=F("item__project") + 0).filter(within=member.project_id)
    return judgments_containing(
        found, member.project_id, asked["words"], GIST if in_gists else TEXT
    )
