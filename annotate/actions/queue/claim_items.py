"""Hands out seats on items, so that no more people hold one than must label it."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Case, Count, Exists, F, Min, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from annotate.actions.queue.order_queue import FRONT
from annotate.actions.refusals import Refusal
from annotate.blindness import judgment_falls_blind, key_falls_blind
from annotate.models import Item, Membership, Project, Review, User
from annotate.models.decisions import keeps_seat
from annotate.prepared import prepared
from annotate.stable_hash import falls_within
from annotate.tasks.causal.models import BootstrapRun, ClausePair

# A page that stays open renews its claims.
CLAIM_LENGTH = {"causal": timedelta(minutes=10), "gist": timedelta(minutes=30)}
RENEW_AFTER = timedelta(seconds=20)


def claim_end(project: Project) -> datetime:
    return timezone.now() + CLAIM_LENGTH[project.kind]


@transaction.atomic
def claim_next_items(member: Membership, count: int) -> list[Review]:
    """The member's next items: those they hold, in `_held`'s order, topped up from the queue."""
    project = member.project
    project.lock()
    now, until = timezone.now(), claim_end(project)
    if not project.is_gist:
        _claim_awaited(member, count)
    reviews = _held(project.pk, member.user_id, now, limit=count)
    waiting = [review for review in reviews if review.state == Review.State.WAITING]
    if any((review.held_until or now) < until - RENEW_AFTER for review in waiting):
        renew_claims(member, [review.pk for review in reviews])
    if wanted := count - len(reviews):
        for item in _next(project.pk, member.user_id, project.labels_required, now, limit=wanted):
            item.project = project
            reviews.append(
                assign_review(_check_instead(member) or item, member.user, held_until=until)
            )
    return reviews


def _claim_awaited(member: Membership, count: int) -> None:
    """Pairs that a bootstrap waits for do not wait for room in a full hand."""
    project = member.project
    for run in _waiting_runs(project.pk):
        awaited = list(BootstrapRun(pk=run).unreviewed.values_list("pk", flat=True))
        room = count - member.reviews.holding().filter(item__in=awaited).count()
        for item in claimable_items(project, member.user).filter(pk__in=awaited)[: max(0, room)]:
            item.project = project
            assign_review(item, member.user, held_until=claim_end(project))


@transaction.atomic
def open_item(member: Membership, item: Item) -> Review | None:
    """The member's seat on this one item, if they have or could get one. It claims nothing."""
    project = member.project
    project.lock()
    own = member.reviews.filter(item=item)
    if review := own.holding().first() or own.exclude(state=Review.State.WAITING).first():
        return None if has_lost_claim(review) else review
    if item.status == Item.Status.CHECK:
        return own.first()
    if claimable_items(project, member.user).filter(pk=item.pk).exists():
        return assign_review(item, member.user)
    return None


@transaction.atomic
def claim_item(member: Membership, item: Item) -> Review | None:
    """Like `open_item`, and the seat is claimed unless the member has answered or skipped it."""
    if review := open_item(member, item):
        review.held_until = claim_end(member.project)
        review.save(update_fields=["held_until"])
    return review


@transaction.atomic
def claim_review(member: Membership, review_id: int, revision: int) -> bool:
    """For someone who has begun to work on an item. False if others have taken it meanwhile."""
    member.project.lock()
    review = member.reviews.filter(pk=review_id, final=False).select_related("item").first()
    if not review or has_lost_claim(review):
        return False
    # A request that is overtaken by a skip must not undo it.
    if not review.is_answered and review.revision == revision:
        review.state, review.held_until = Review.State.WAITING, claim_end(member.project)
        review.save(update_fields=["state", "held_until"])
    return True


def has_lost_claim(review: Review) -> bool:
    """Whether others have filled the seat that a skip or an expired claim left."""
    item = review.item
    if review.is_answered or item.evaluation_id or item.status == Item.Status.CHECK:
        return False
    return not item.has_free_seat and not item.reviews.holding().filter(pk=review.pk).exists()


@transaction.atomic
def keep_claim(member: Membership, review_id: int) -> None:
    """Under the lock, so that a claim cannot be renewed just as its seat goes to another."""
    member.project.lock()
    renew_claims(member, [review_id])


def renew_claims(member: Membership, review_ids: list[int]) -> None:
    member.reviews.holding().filter(pk__in=review_ids).update(held_until=claim_end(member.project))


def skipped_reviews(member: Membership) -> QuerySet[Review]:
    """What the member skipped and is still to be labelled, the latest first."""
    skipped = member.reviews.filter(state=Review.State.SKIPPED, final=False)
    return skipped.filter(item__status=Item.Status.OPEN).order_by("-decision")


@transaction.atomic
def reopen_skipped(member: Membership, item_id: int) -> None:
    """Make one skipped item the member's next. Asking twice does no harm."""
    member.project.lock()
    own = member.reviews.filter(item=item_id).exclude(state=Review.State.ANSWERED)
    if not (review := own.first()):
        raise Refusal(_("This item is gone, or no longer yours."))
    if not claim_review(member, review.pk, review.revision):
        raise Refusal(_("Other people have taken this item since."))
    own.update(requested_at=timezone.now())


def revisit_skipped(member: Membership) -> None:
    """They rejoin the queue, and wait for a free seat like any other item."""
    skipped = member.reviews.filter(state=Review.State.SKIPPED, final=False)
    skipped.filter(item__evaluation=None).update(assigned=False)
    skipped.update(state=Review.State.WAITING, held_until=None)


def items_open_to(project: Project, user: User) -> QuerySet[Item]:
    """Open items that this person could still label, with or without a free seat."""
    return _wanting(project.pk, user.pk, timezone.now())


def claimable_items(project: Project, user: User) -> QuerySet[Item]:
    """Items that others have begun come first, so that labels get confirmed."""
    return _with_free_seat(project.pk, user.pk, project.labels_required, timezone.now())


def _wanting(project: int, user: int, now: datetime) -> QuerySet[Item]:
    own = Review.objects.filter(item=OuterRef("pk"), user=user)
    done_with = own.exclude(state=Review.State.WAITING, final=False)
    queue = Item.objects.filter(project=project, evaluation=None, status=Item.Status.OPEN)
    return queue.exclude(Exists(done_with)).exclude(Exists(own.holding(now)))


def _with_free_seat(project: int, user: int, seats: int, now: datetime) -> QuerySet[Item]:
    holders = Review.objects.holding(now).filter(item=OuterRef("pk")).values("item")
    held = Coalesce(Subquery(holders.annotate(count=Count("pk")).values("count")), 0)
    items = _wanting(project, user, now).alias(taken=F("answers") + held)
    # The set is null throughout, but unless it is named PostgreSQL sorts the whole queue.
    return items.filter(taken__lt=seats).order_by("evaluation_id", "-answers", "position")


@prepared
def _next(project: int, user: int, seats: int, now: datetime) -> QuerySet[Item]:
    return _with_free_seat(project, user, seats, now)


@prepared
def _held(project: int, user: int, now: datetime) -> QuerySet[Review]:
    """Requested ones, then a bootstrap's, an evaluation set's, other assignments, and claims."""
    states = [Review.State.WAITING, Review.State.SKIPPED]
    own = Review.objects.filter(project=project, user=user, state__in=states)
    in_set, requested = Q(item__evaluation__isnull=False), Q(requested_at__isnull=False)
    # A set cannot be finished without the items that were skipped, so they stay in the queue.
    held = own.filter(Q(keeps_seat(now), state=Review.State.WAITING) | Q(in_set, assigned=True))
    live = Q(item__status__in=[Item.Status.OPEN, Item.Status.CHECK])
    live |= Q(requested, item__status__in=Item.VOTED, final=False)
    kind = Case(When(in_set, then=1), When(item__position=FRONT, then=0), default=2)
    return held.filter(live).order_by(
        F("requested_at").desc(nulls_last=True), kind, "-assigned", "position", "pk"
    )


@prepared
def _waiting_runs(project: int) -> QuerySet[BootstrapRun, int]:
    return BootstrapRun.objects.filter(project=project, waiting=True).values_list("pk", flat=True)


@prepared
def _seats(item: int, user: int) -> QuerySet[Review]:
    return Review.objects.filter(item=item, user=user)


@prepared
def _keys(item: int) -> QuerySet[ClausePair, str]:
    return ClausePair.objects.filter(pk=item).values_list("key", flat=True)


def next_release(member: Membership) -> datetime | None:
    """When the first of other people's claims on what the member could label runs out."""
    project = member.project
    # Naming the people lets the index skip their answers.
    claims = project.reviews.holding().filter(user__in=project.memberships.values("user"))
    wanted = items_open_to(project, member.user).filter(pk=OuterRef("item"))
    blocking = claims.filter(Exists(wanted), assigned=False)
    return blocking.aggregate(first=Min("held_until"))["first"]


def assign_review(item: Item, user: User, **terms: object) -> Review:
    """With the project locked."""
    if not item.opened:
        item.opened = True
        item.blind = item.status != Item.Status.CHECK and _falls_blind(item)
        item.save(update_fields=["opened", "blind"])
    [review] = _seats(item.pk, user.pk) or [Review(project_id=item.project_id, user=user)]
    for name, value in {"item": item, **terms}.items():
        setattr(review, name, value)
    review.save()
    return review


def _falls_blind(item: Item) -> bool:
    project = item.project
    if project.is_gist:
        return judgment_falls_blind(project, item)
    return bool(project.blind_percent) and key_falls_blind(project, *_keys(item.pk))


def _check_instead(member: Membership) -> Item | None:
    project = member.project
    if not project.check_percent:
        return None
    if not falls_within(project.check_percent, "check", member.pk, member.reviews.count()):
        return None
    checks = project.items.filter(evaluation=None, status=Item.Status.CHECK)
    return checks.exclude(reviews__user=member.user).order_by("position").first()
