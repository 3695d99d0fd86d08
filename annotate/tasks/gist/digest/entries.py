"""Approved gists as a court would circulate them, for the Word digest and the printable page."""

from collections.abc import Iterator
from functools import partial
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext as _

from annotate.blindness import (
    answers_with_hidden_outcome,
    finalise_answers,
    items_not_awaiting,
    note_outcomes_shown,
)
from annotate.dates import day, site_date
from annotate.models import Item, Membership
from annotate.tasks.gist.digest.word_file import DigestEntry
from annotate.tasks.gist.judgment_filter import JudgmentFilter
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.models import Judgment
from models_app.gist.law.citations import cited_statutes
from models_app.gist.law.names.finding import find_names
from models_app.gist.law.names.masking import mask_names
from models_app.progress import Progress, silent

MOST_GISTS = 5000
BATCH = 20
# For a gist that cites none, the first few of its judgment's.
FEW_STATUTES = 5


def list_filters(query: QueryDict) -> str:
    """The part of an address that chooses judgments."""
    return urlencode([one for one in query.items() if one[0] in JudgmentFilter.base_fields])


def digested_judgments(member: Membership, filters: str) -> QuerySet[Judgment]:
    """Those that the list's filters match. The court's own gists come only when asked for.

    It makes no answer final, so it leaves out those on which the member could still change theirs.
    """
    asked = QueryDict(filters)
    official = asked.get("status") == Item.Status.OFFICIAL
    status = Item.Status.OFFICIAL if official else Item.Status.CONFIRMED
    items = items_not_awaiting(member).filter(status=status, label=GistLabel.GIST)
    items = items.exclude(pk__in=answers_with_hidden_outcome(member).values("item"))
    return JudgmentFilter(member, asked).matches().filter(item__in=items)


def reveal_digested_judgments(member: Membership, filters: str) -> QuerySet[Judgment]:
    """For making a digest, which tells what is confirmed and so makes the maker's answers final."""
    if QueryDict(filters).get("status") != Item.Status.OFFICIAL:
        note_outcomes_shown(member)
    return digested_judgments(member, filters)


def digest_entries(
    member: Membership, judgments: QuerySet[Judgment], *, mask: bool, progress: Progress = silent
) -> Iterator[DigestEntry]:
    keys = list(judgments.order_by("date", "pk").values_list("pk", flat=True))
    for start in range(0, len(keys), BATCH):
        progress(start / len(keys))
        batch = Judgment.objects.filter(pk__in=keys[start : start + BATCH]).order_by("date", "pk")
        found = list(batch.select_related("item__document", "item__settlement__user"))
        finalise_answers(member, [one.item for one in found])
        yield from (_digested(one, mask) for one in found)


def _digested(judgment: Judgment, mask: bool) -> DigestEntry:
    names = find_names(judgment.text) if mask else []
    hide = partial(mask_names, names=names)
    before = [(_("Date of judgment"), day(judgment.date)), (_("Title"), hide(judgment.title))]
    which, statutes = _statutes(judgment)
    after = [(which, hide(statutes)), _approval(judgment)]
    if mask and not names:
        after.append(
            (_("Check"), _("No party's name was found in the heading, so none is masked."))
        )
    return DigestEntry(
        citation=hide(judgment.citation),
        before=[line for line in before if line[1]],
        paragraphs=hide(judgment.gist).splitlines(),
        after=[line for line in after if line[1]],
    )


def _statutes(judgment: Judgment) -> tuple[str, str]:
    if in_gist := [str(one) for one in cited_statutes(judgment.text, judgment.spans) if one.law]:
        return _("Statutes cited"), "、".join(in_gist)
    elsewhere = [str(one) for one in cited_statutes(judgment.text) if one.law]
    more = "…" * (len(elsewhere) > FEW_STATUTES)
    return _("Statutes cited in the judgment"), "、".join(elsewhere[:FEW_STATUTES]) + more


def _approval(judgment: Judgment) -> tuple[str, str]:
    item = judgment.item
    if item.status == Item.Status.OFFICIAL:
        return _("Source"), _("The court's official gist")
    agreeing = item.reviews.answered().filter(unlike_outcome=0).order_by("decision")
    people = [item.settlement.user] if item.settlement else [one.user for one in agreeing]
    people = people or [one.user for one in item.reviews.answered().order_by("decision")]
    when = day(site_date(item.confirmed_at)) if item.confirmed_at else ""
    return _("Approved by"), f"{', '.join(map(str, people))} ({when})"
