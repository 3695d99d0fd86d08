"""The published gists that say what a new one says, so that no holding is published twice."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from annotate.blindness import answers_with_hidden_outcome, items_not_awaiting, note_answers_shown
from annotate.models import Item, Membership
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.precedent.gist_keys import judgments_sharing_keys
from annotate.tasks.gist.triage.hidden import is_hidden
from models_app.gist.precedent.nearest import CANDIDATES, nearest_gists
from models_app.spans import Span

MOST_NEAREST = 3


@dataclass(frozen=True)
class NearestGist:
    item: int
    citation: str
    is_official: bool
    gist: str
    # The share of the shorter gist's letters that the other has too.
    similarity: float
    # The shared wording: in the wording that was looked up, and in `gist`.
    spans: list[Span]
    gist_spans: list[Span]


def nearest_published(member: Membership, judgment: Judgment, wording: str) -> list[NearestGist]:
    """To a wording for this judgment. The outcomes that it gives count as seen by the member."""
    if is_hidden(judgment.item):
        return []
    others = _published(judgment, judgments_sharing_keys(member.project, wording, CANDIDATES))
    gists = {key: other.gist for key, other in others.items()}
    # Most wordings are near none, and then nobody need ask what the member may see.
    if not (overlapping := nearest_gists(wording, gists, most=CANDIDATES)):
        return []
    visible = _with_visible_outcome(member, [near.id for near in overlapping])
    found = [near for near in overlapping if near.id in visible][:MOST_NEAREST]
    note_answers_shown(member, [others[near.id].item for near in found])
    return [
        NearestGist(
            near.id,
            others[near.id].citation,
            others[near.id].item.status == Item.Status.OFFICIAL,
            gists[near.id],
            near.similarity,
            near.spans,
            near.other_spans,
        )
        for near in found
    ]


def _published(judgment: Judgment, keys: list[int]) -> dict[int, Judgment]:
    """Of the judgments with these keys, in their order."""
    found = Judgment.objects.select_related("item").defer("scores", "sentences").in_bulk(keys)
    return {
        key: other
        for key in keys
        if (other := found.get(key))
        and other.item.status in (Item.Status.CONFIRMED, Item.Status.OFFICIAL)
        and not other.item.evaluation_id
        # A check item shares its document with the judgment that has its answer.
        and other.item.document_id != judgment.item.document_id
    }


def _with_visible_outcome(member: Membership, keys: list[int]) -> set[int]:
    settled = items_not_awaiting(member).filter(pk=OuterRef("pk"), label=GistLabel.GIST)
    visible = Item.objects.filter(Exists(settled), pk__in=keys)
    # To be shown one of these would tell the member that others agreed with them.
    visible = visible.exclude(pk__in=answers_with_hidden_outcome(member).values("item"))
    return set(visible.values_list("pk", flat=True))
