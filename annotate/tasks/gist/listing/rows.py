"""What the list shows of each judgment, as far as the reader may know it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from annotate.blindness import (
    answers_with_hidden_outcome,
    items_not_awaiting,
    note_answers_shown,
    note_statuses_shown,
)
from annotate.models import Item, Membership
from annotate.tasks.gist.missing_details import missing_details
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.search.find_judgments import WITH_OUTCOME
from annotate.tasks.gist.search.words import excerpt
from annotate.tasks.gist.sign_off.queues import Action, standing_steps
from annotate.tasks.gist.triage.shown import BestPassage, best_passages, with_priority
from annotate.tasks.gist.wording.gist import Gist
from annotate.tasks.gist.wording.published import published_gist


@dataclass(frozen=True)
class ListedJudgment:
    judgment: Judgment
    # A CSS class, and the words for it.
    state: tuple[str, str]
    gist: Gist | None
    # The searched word, between what stands before and after it.
    excerpt: tuple[str, str, str] | None
    is_answered: bool
    # The model's view, of a judgment that waits for review and is not blind.
    priority: float | None
    passage: BestPassage | None

    @property
    def missing_details(self) -> list[str]:
        return list(map(_, missing_details(self.judgment)))


def describe_judgments(
    member: Membership, keys: list[int], query: str = "", *, in_gists: bool = False
) -> list[ListedJudgment]:
    """In the order of `keys`. The outcomes that it shows count as seen."""
    related = "item__document" if query and not in_gists else "item"
    judgments = with_priority(Judgment.objects.select_related(related), member.project)
    found = judgments.defer("scores", "sentences").in_bulk(keys)
    waiting = [key for key, one in found.items() if one.item.status == Item.Status.OPEN]
    passages = best_passages(member.project, waiting)
    hidden = answers_with_hidden_outcome(member).filter(item__in=keys)
    to_compare = set(hidden.values_list("item", flat=True))
    visible = items_not_awaiting(member).filter(pk__in=keys, status__in=WITH_OUTCOME)
    with_outcome = set(visible.values_list("pk", flat=True)) - to_compare
    note_statuses_shown(member, [found[key].item for key in found.keys() - to_compare])
    note_answers_shown(member, [found[key].item for key in found.keys() & with_outcome])
    steps = standing_steps(member.project, Action.SIGN, Action.SEND_BACK).filter(item__in=keys)
    signing = dict(steps.values_list("item", "action"))
    answered = set(member.reviews.answered().filter(item__in=keys).values_list("item", flat=True))

    rows = []
    for key in filter(found.__contains__, keys):
        judgment, status = found[key], found[key].item.status
        gist = published_gist(judgment, masked=True) if key in with_outcome else None
        if key in to_compare:
            state = "", _("To compare")
        elif key in with_outcome and status == Item.Status.CONFIRMED:
            state = _approved_state(gist, signing.get(key, ""))
        else:
            state = status, judgment.item.get_status_display()
        searched = (gist.text if gist else "") if in_gists or not query else judgment.text
        hit = excerpt(searched, query) if query else None
        passage = passages.get(key)
        priority = judgment.priority if passage else None  # type: ignore[attr-defined]
        rows.append(ListedJudgment(judgment, state, gist, hit, key in answered, priority, passage))
    return rows


def _approved_state(gist: Gist | None, last_step: str) -> tuple[str, str]:
    if not gist:
        return "no-gist", _("Has no gist")
    if last_step == Action.SEND_BACK:
        return "disputed", _("Sent back")
    return "confirmed", _("Signed") if last_step else _("Gist approved")
