"""How far a person has come. Nothing here tells what anyone answered."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from django.core.cache import cache
from django.db.models import Count, Exists, OuterRef, QuerySet

from annotate.models import Item, Membership, Review, User
from annotate.prepared import prepared
from annotate.tasks.causal.models import BootstrapRun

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


@prepared
def _unanswered(project: int, user: int) -> QuerySet[Review, Any]:
    states = [Review.State.WAITING, Review.State.SKIPPED]
    own = Review.objects.filter(project=project, user=user, state__in=states)
    groups = own.filter(item__status=Item.Status.OPEN).values_list(
        "state", "final", "assigned", "item__evaluation"
    )
    return groups.annotate(Count("pk"))


@prepared
def _answered(project: int, user: int) -> QuerySet[Review, int]:
    own = Review.objects.answered().filter(project=project, user=user)
    return own.values("state").annotate(count=Count("pk")).values_list("count", flat=True)


def progress_of(member: Membership, *, recount: bool = True) -> Progress:
    """Without `recount`, a long queue is not counted again: others' work shows a little late."""
    whose = member.project_id, member.user_id
    skipped = assigned = passed = in_sets = 0
    for state, final, is_assigned, evaluation, count in _unanswered(*whose):
        waiting = state == Review.State.WAITING
        skipped += count * (not waiting and not final)
        assigned += count * (waiting and is_assigned)
        passed += count * (not evaluation and (final or not waiting))
        in_sets += count * bool(evaluation and waiting and is_assigned)
    done, key = sum(_answered(*whose)), f"total-{member.pk}"
    total = None if recount else cache.get(key)
    if total is None or total - done - skipped < LONG_QUEUE:
        total = done + skipped + _unanswered_by(member) - passed + in_sets
        cache.set(key, total, RECOUNT_SECONDS)
    return Progress(done, total - done - skipped, skipped, assigned)


def who_holds_items(run: BootstrapRun) -> dict[User, Counter[str]]:
    """How many of the pairs that a bootstrap waits for each member holds, or has skipped."""
    members = run.project.memberships.values("user")
    seats = Review.objects.filter(item__in=run.unreviewed, user__in=members)
    counts: dict[User, Counter[str]] = defaultdict(Counter)
    for review in seats.holding().select_related("user"):
        counts[review.user]["assigned" if review.assigned else "claimed"] += 1
    for review in seats.filter(state=Review.State.SKIPPED).select_related("user"):
        counts[review.user]["skipped"] += 1
    return dict(sorted(counts.items(), key=lambda row: row[0].username))


def _unanswered_by(member: Membership) -> int:
    queue = member.project.items.filter(evaluation=None, status=Item.Status.OPEN)
    # Answers are counted from the queue's side, since a person's own grow without bound.
    own_answer = Review.objects.answered().filter(item=OuterRef("pk"), user=member.user_id)
    return queue.count() - queue.filter(Exists(own_answer), answers__gt=0).count()
