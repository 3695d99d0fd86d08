"""How far a person, a project and its evaluation sets have come."""

from dataclasses import dataclass
from typing import Any

from django.core.cache import cache
from django.db.models import Count, Exists, OuterRef, QuerySet

from annotate.actions.evaluation.change_set import items_short_of_people
from annotate.blindness import (
    answers_with_hidden_outcome,
    note_outcomes_shown,
    unfinished_evaluation_sets,
)
from annotate.models import EvaluationSet, Item, Membership, Review, User

LONG_QUEUE = 2000
RECOUNT_SECONDS = 30


@dataclass(frozen=True)
class Progress:
    done: int
    left: int
    skipped: int
    assigned: int

    @property
    def total(self) -> int:
        return self.done + self.left + self.skipped


def progress_of(member: Membership, *, recount: bool = True) -> Progress:
    """Without `recount`, a long queue is not counted again: others' work shows a little late."""
    states = [Review.State.WAITING, Review.State.SKIPPED]
    unanswered = member.reviews.filter(state__in=states, item__status=Item.Status.OPEN)
    groups = unanswered.values_list("state", "final", "assigned", "item__evaluation")
    skipped = assigned = passed = in_sets = 0
    for state, final, is_assigned, evaluation, count in groups.annotate(Count("pk")):
        waiting = state == Review.State.WAITING
        skipped += count * (not waiting and not final)
        assigned += count * (waiting and is_assigned)
        passed += count * (not evaluation and (final or not waiting))
        in_sets += count * bool(evaluation and waiting and is_assigned)
    done, key = member.reviews.answered().count(), f"total-{member.pk}"
    total = None if recount else cache.get(key)
    if total is None or total - done - skipped < LONG_QUEUE:
        total = done + skipped + _unanswered_by(member) - passed + in_sets
        cache.set(key, total, RECOUNT_SECONDS)
    return Progress(done, total - done - skipped, skipped, assigned)


def _unanswered_by(member: Membership) -> int:
    queue = member.project.items.filter(evaluation=None, status=Item.Status.OPEN)
    # Answers are counted from the queue's side, since a person's own grow without bound.
    own_answer = Review.objects.answered().filter(item=OuterRef("pk"), user=member.user_id)
    return queue.count() - queue.filter(Exists(own_answer), answers__gt=0).count()


def status_counts(member: Membership) -> dict[str, int]:
    """Of ordinary items only: a count of disputes in a blind set would give answers away.

    So would an item's status while the member can change their answer: it counts as `to_compare`.
    """
    items = member.project.items.filter(evaluation=None)
    hidden = answers_with_hidden_outcome(member).filter(item__evaluation=None)
    shown = items.exclude(pk__in=hidden.values("item"))
    counts = dict.fromkeys(Item.Status.values, 0)
    counts |= dict(shown.values_list("status").annotate(Count("pk")))
    counts["to_compare"] = hidden.count()
    return counts | {"reviewable": sum(counts[name] for name in (*Item.VOTED, "to_compare"))}


def counts_by_user(reviews: QuerySet[Review]) -> dict[int, int]:
    return dict(reviews.values_list("user").annotate(Count("pk")))


def describe_sets(admin: Membership) -> list[dict[str, Any]]:
    """How far each evaluation set has come. One that the admin is labelling has no counts."""
    unfinished = unfinished_evaluation_sets(admin)
    note_outcomes_shown(admin, admin.project.items.exclude(evaluation=None))
    sets = admin.project.evaluations.all()
    return [_describe_set(one, hidden=one.pk in unfinished) for one in sets]


def _describe_set(evaluation: EvaluationSet, *, hidden: bool) -> dict[str, Any]:
    reviews = Review.objects.filter(item__evaluation=evaluation, item__status__in=Item.VOTED)
    done = counts_by_user(reviews.answered())
    asked = counts_by_user(reviews.answered() | reviews.owed())
    users = User.objects.filter(pk__in=asked).order_by("username")
    counts = dict(evaluation.items.values_list("status").annotate(Count("pk")))
    return {
        "evaluation": evaluation,
        "short_of_people": items_short_of_people(evaluation).count(),
        "people": [(user, done.get(user.pk, 0), asked[user.pk]) for user in users],
        "counts": None if hidden else dict.fromkeys(Item.Status.values, 0) | counts,
        "short": not hidden and evaluation.size - sum(counts.get(one, 0) for one in Item.VOTED),
    }
