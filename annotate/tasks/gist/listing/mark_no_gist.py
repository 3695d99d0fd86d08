"""Answers "no gist" for many judgments at once, and takes those answers back."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from annotate.actions.decisions.submit_decision import submit_decision
from annotate.actions.queue.claim_items import open_item
from annotate.actions.refusals import Refusal
from annotate.blindness import changeable_answers
from annotate.models import Decision, Item, Membership, Review
from annotate.tasks.base.answers import Submission
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.triage.hidden import hidden_judgments

MOST_MARKED = 100


def mark_no_gist(member: Membership, items: Sequence[int]) -> list[int]:
    """Each is an ordinary answer of the member's. Gives the keys of the items that got one.

    It passes over what they have answered, what others hold, and what must be read blind.
    """
    _require_few(items)
    project = member.project
    waiting = Judgment.objects.filter(
        pk__in=items, item__project=project, item__status=Item.Status.OPEN
    )
    marked = []
    for key in sorted(waiting.values_list("pk", flat=True)):
        with transaction.atomic():
            project.lock()
            if not waiting.filter(pk=key).exclude(hidden_judgments(project)).exists():
                continue
            review = open_item(member, project.items.get(pk=key))
            if review and not (review.is_answered or review.final):
                submit_decision(member, Submission(review.pk, review.revision, spans=[]))
                marked.append(key)
    return marked


def undo_no_gist(member: Membership, items: Sequence[int]) -> list[int]:
    """Returns to the queue those on which the member's "no gist" stands and can still change."""
    _require_few(items)
    answers = changeable_answers(member).filter(label=GistLabel.NO_GIST, item__evaluation=None)
    undone = []
    for key in dict.fromkeys(items):
        with transaction.atomic():
            member.project.lock()
            if review := answers.filter(item=key).first():
                undo = Submission(review.pk, review.revision, action=Decision.Action.WITHDRAW)
                submit_decision(member, undo)
                # They go back to their places, and not all to the front of this person's queue.
                Review.objects.filter(pk=review.pk).update(held_until=None, requested_at=None)
                undone.append(key)
    return undone


def _require_few(items: Sequence[int]) -> None:
    if not items:
        raise Refusal(_("Tick at least one judgment."))
    if len(items) > MOST_MARKED:
        raise Refusal(
            _("At most %(most)d judgments can be marked at once.") % {"most": MOST_MARKED}
        )
