"""The published gists that say what a new one says, so that no holding is published twice."""

from dataclasses import dataclass

from annotate.blindness import answers_with_hidden_outcome, items_not_awaiting, note_answers_shown
from annotate.models import Item, Membership
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.precedent.gist_keys import judgments_sharing_keys
from annotate.tasks.gist.triage.hidden import is_hidden
from models_app.gist.precedent.nearest import CANDIDATES, nearest_gists
from models_app.spans import Span

# More are looked up than are compared, since the member may not see them all.
_LOOKED_UP = 4 * CANDIDATES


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
    if not (keys := judgments_sharing_keys(member.project, wording, _LOOKED_UP)):
        return []
    others = _visible_gists(member, judgment, keys)
    gists = {key: other.gist for key, other in others.items()}
    found = nearest_gists(wording, gists)
    if found:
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


def _visible_gists(member: Membership, judgment: Judgment, keys: list[int]) -> dict[int, Judgment]:
    published = items_not_awaiting(member).filter(
        pk__in=keys,
        label=GistLabel.GIST,
        status__in=[Item.Status.CONFIRMED, Item.Status.OFFICIAL],
    )
    # To be shown one of these would tell the member that others agreed with them.
    published = published.exclude(pk__in=answers_with_hidden_outcome(member).values("item"))
    # A check item shares its document with the judgment that has its answer.
    published = published.exclude(document=judgment.item.document_id)
    # Sets are left out here, since in the query they would lead SQLite to walk the whole queue.
    visible = {key for key, in_set in published.values_list("pk", "evaluation") if not in_set}
    chosen = [key for key in keys if key in visible][:CANDIDATES]
    found = Judgment.objects.select_related("item")
    return found.defer("scores", "sentences").in_bulk(chosen)
