"""Chooses the gists that may go out, and sets them out as a digest."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date
from itertools import count
from urllib.parse import urlencode

from django.db.models import Q, QuerySet
from django.http import QueryDict

from annotate.blindness import note_answers_shown
from annotate.dates import site_date
from annotate.models import Item, Membership
from annotate.tasks.gist.digest.document import (
    Digest,
    DigestEntry,
    DigestSection,
    chinese_number,
    roc_day,
)
from annotate.tasks.gist.listing.judgment_filter import JudgmentFilter
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.search.find_judgments import judgments_with_visible_gist
from annotate.tasks.gist.sign_off.queues import Action, last_step_is, standing_step
from annotate.tasks.gist.wording.gist import Gist
from annotate.tasks.gist.wording.published import published_gist
from models_app.gist.law.cases import CASE_TYPES
from models_app.gist.law.names.masking import mask_judgment
from models_app.gist.reflow import clean
from models_app.gist.text.margins import drop_margins
from models_app.gist.text.parse import parse
from models_app.gist.text.private_use import printable
from models_app.progress import Progress, silent

MOST_GISTS = 5000
BATCH = 20
SECTIONS = CASE_TYPES | {"": "其他"}


def list_filters(query: QueryDict) -> str:
    """The part of an address that chooses judgments."""
    return urlencode([one for one in query.items() if one[0] in JudgmentFilter.base_fields])


def publishable_judgments(member: Membership) -> QuerySet[Judgment]:
    """Those with an official or approved gist, which must be signed if the project says so."""
    judgments = judgments_with_visible_gist(member)
    if not member.project.sign_off:
        return judgments
    is_signed = last_step_is(member.project, Action.SIGN)
    return judgments.filter(is_signed | Q(item__status=Item.Status.OFFICIAL))


def asks_for_official(filters: str) -> bool:
    return QueryDict(filters).get("status") == Item.Status.OFFICIAL


def filtered_judgments(member: Membership, filters: str) -> QuerySet[Judgment]:
    """Those that the list's filters match. The court's own gists come only when asked for."""
    status = Item.Status.OFFICIAL if asks_for_official(filters) else Item.Status.CONFIRMED
    publishable = publishable_judgments(member).filter(item__status=status)
    matches = JudgmentFilter(member, QueryDict(filters)).matches()
    return matches.filter(pk__in=publishable.values("pk")).order_by("date", "pk")


def compose_digest(
    member: Membership,
    judgments: QuerySet[Judgment],
    title: str,
    month: date,
    *,
    mask: bool,
    full_texts: bool,
    progress: Progress = silent,
) -> Digest:
    """Within each case type, the gists keep the order of `judgments`."""
    by_type: dict[str, list[DigestEntry]] = defaultdict(list)
    for judgment in _read_in_order(member, judgments, progress):
        if gist := published_gist(judgment):
            by_type[judgment.case_type].append(_entry(judgment, gist, mask, full_texts))
    numbers = map(chinese_number, count(1))
    sections = [
        DigestSection(heading, [(next(numbers), entry) for entry in by_type[case_type]])
        for case_type, heading in SECTIONS.items()
        if case_type in by_type
    ]
    return Digest(title, month, sections)


def _read_in_order(
    member: Membership, judgments: QuerySet[Judgment], progress: Progress
) -> Iterator[Judgment]:
    keys = list(judgments.values_list("pk", flat=True))
    rows = Judgment.objects.select_related("item").defer("scores", "sentences")
    for start in range(0, len(keys), BATCH):
        progress(start / len(keys))
        found = rows.in_bulk(batch := keys[start : start + BATCH])
        note_answers_shown(member, [one.item for one in found.values()])
        yield from (found[key] for key in batch if key in found)


def _entry(judgment: Judgment, gist: Gist, mask: bool, full_text: bool) -> DigestEntry:
    hide: Callable[[str], str] = gist.mask if mask else printable
    shown = gist.masked() if mask else gist
    particulars = [
        ("裁判日期", roc_day(judgment.date) if judgment.date else ""),
        ("裁判案由", hide(judgment.title)),
        ("關鍵詞", "、".join(shown.keywords)),
        *_approvals(judgment.item),
        ("附註", "本要旨之初稿由模型生成" if gist.generated else ""),
    ]
    # Margin numbers and footers go first, since one can stand in the middle of a name.
    text = drop_margins(judgment.text)
    text = mask_judgment(text, gist.names if mask else ()) if full_text else ""
    return DigestEntry(
        citation=hide(judgment.citation),
        headline=shown.headline,
        paragraphs=shown.text.splitlines(),
        statutes=shown.statutes,
        particulars=[line for line in particulars if line[1]],
        full_text=list(_paragraphs(text)) if text else [],
    )


def _paragraphs(text: str) -> Iterator[tuple[str, str]]:
    for one in parse(text).paragraphs:
        written = text[one.start : one.end]
        if one.role in ("body", "heading"):
            written = clean(text, one.start, one.end)
        elif one.role != "table":
            # A caption is padded to the width of the court's page, not of ours.
            written = re.sub(r"\s{3,}", "\u3000" * 2, written)
        yield one.role, written


def _approvals(item: Item) -> list[tuple[str, str]]:
    if item.status == Item.Status.OFFICIAL:
        return [("來源", "法院公告之要旨")]
    answers = item.reviews.answered().select_related("user").order_by("decision")
    agreeing = [one for one in answers if one.unlike_outcome == 0] or answers
    people = [one.user for one in agreeing]
    step = standing_step(item)
    if step and step.action == Action.SIGN:
        signed = f"{step.user}（{roc_day(site_date(step.at))}）"
        return [("核定人", "、".join(map(str, people))), ("簽核人", signed)]
    people = [item.settlement.user] if item.settlement else people
    when = f"（{roc_day(site_date(item.confirmed_at))}）" if item.confirmed_at else ""
    return [("核定人", "、".join(map(str, people)) + when)]
