"""Hands out claims on items, so that no more people hold one than must label it."""

from datetime import datetime, timedelta
from functools import cache

from django.db import transaction
from django.db.models import Case, Exists, F, Func, Min, OuterRef, Q, QuerySet, Subquery, When
from django.utils import timezone
from django.utils.translation import gettext as _

from annotate.actions.refusals import Refusal
from annotate.models import Item, Membership, Project, Review, User
from annotate.models.decisions import claim_stands
from annotate.stable_hash import falls_within

RENEW_AFTER = timedelta(seconds=20)
# The position of items that come before a person's other work.
FRONT = -1


def claim_end(project: Project) -> datetime:
    return timezone.now() + project.task.queueing.claim_length


@transaction.atomic
def claim_next_items(member: Membership, count: int) -> list[Review]:
    """The member's next items: those they hold, topped up from the queue."""
    project = member.project
    project.lock()
    project.task.queueing.claim_urgent_items(member, count)
    reviews = _held(member, count)
    due = claim_end(project) - RENEW_AFTER
    waiting = [review for review in reviews if review.state == Review.State.WAITING]
    if any(not review.held_until or review.held_until < due for review in waiting):
        renew_claims(member, [review.pk for review in reviews])
    return reviews + _claim_from_queue(member, count - len(reviews))


def top_up_claims(member: Membership, count: int) -> list[Review]:
    """A cheaper `claim_next_items` for between decisions, with the project locked.

    It claims nothing until half of the items are used up, and leaves renewals and urgent items
    to the page's regular refresh.
    """
    reviews = _held(member, count)
    if len(reviews) > count // 2:
        return reviews
    return reviews + _claim_from_queue(member, count - len(reviews))


def _held(member: Membership, count: int) -> list[Review]:
    undecided = _undecided_reviews(member.project.task.queueing.related)
    own = undecided.filter(
        claim_stands(timezone.now()), project=member.project_id, user=member.user_id
    )
    return list(own[:count])


@cache
def _undecided_reviews(related: tuple[str, ...]) -> QuerySet[Review]:
    """Requested ones, then urgent ones, an evaluation set's, other assignments, and claims.

    Every decision narrows this query, and building it takes longer than running it.
    """
    in_set, requested = Q(item__evaluation__isnull=False), Q(requested_at__isnull=False)
    # A set cannot be finished without the items that were skipped, so they stay in the queue.
    waits = Q(state=Review.State.WAITING) | Q(in_set, assigned=True)
    live = Q(item__status__in=[Item.Status.OPEN, Item.Status.CHECK])
    live |= Q(requested, item__status__in=Item.VOTED, final=False)
    states = [Review.State.WAITING, Review.State.SKIPPED]
    rank = Case(When(in_set, then=1), When(item__position=FRONT, then=0), default=2)
    return (
        Review.objects.filter(waits, live, state__in=states)
        .select_related("item", *(f"item__{name}" for name in related))
        .order_by(F("requested_at").desc(nulls_last=True), rank, "-assigned", "position", "pk")
    )


def _claim_from_queue(member: Membership, count: int) -> list[Review]:
    """Like `assign_review` for each of the next items, in three queries for all of them."""
    if not count:
        return []
    project, until = member.project, claim_end(member.project)
    own = Review.objects.filter(item=OuterRef("pk"), user=member.user_id)
    queue = claimable_items(project, member.user).annotate(had_review=Exists(own))
    if related := project.task.queueing.related:
        queue = queue.select_related(*related)
    items: list[Item] = list(queue[:count])
    returning = {item.pk for item in items if item.had_review}  # type: ignore[attr-defined]
    if project.check_percent:
        items = _with_check_items(member, items)
    _open_items(project, items)
    reviews = [
        assign_review(item, member.user, held_until=until)
        if item.pk in returning
        else Review(project=project, item=item, user=member.user, held_until=until)
        for item in items
    ]
    Review.objects.bulk_create([review for review in reviews if not review.pk])
    return reviews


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
    return not item.wants_labeller and not item.reviews.holding().filter(pk=review.pk).exists()


@transaction.atomic
def keep_claim(member: Membership, review_id: int) -> None:
    """Under the lock, so that a claim cannot be renewed just as its seat goes to another."""
    member.project.lock()
    renew_claims(member, [review_id])


def renew_claims(member: Membership, review_ids: list[int]) -> None:
    member.reviews.holding().filter(pk__in=review_ids).update(held_until=claim_end(member.project))


def refresh_claim(member: Membership, review_id: int, edited_revision: int | None) -> bool:
    """Keep an open page's claim alive, and claim an item once it is edited. False if it is lost."""
    is_kept = edited_revision is None or claim_review(member, review_id, edited_revision)
    keep_claim(member, review_id)
    return is_kept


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
    done_with = ~Q(state=Review.State.WAITING, final=False) | claim_stands(timezone.now())
    own = Review.objects.filter(done_with, item=OuterRef("pk"), user=user.pk)
    return project.items.filter(~Exists(own), evaluation=None, status=Item.Status.OPEN)


def claimable_items(project: Project, user: User) -> QuerySet[Item]:
    """Items that others have begun come first, so that labels get confirmed."""
    holders = Review.objects.holding().filter(item=OuterRef("pk"))
    held = Subquery(holders.values(count=Func("pk", function="COUNT")))
    items = items_open_to(project, user).filter(answers__lt=project.labels_required - held)
    # The set is null throughout, but unless it is named PostgreSQL sorts the whole queue.
    return items.order_by("evaluation_id", "-answers", "position")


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
    _open_items(item.project, [item])
    earlier = Review.objects.filter(item=item, user=user).first()
    review = earlier or Review(project_id=item.project_id, user=user)
    for name, value in {"item": item, **terms}.items():
        setattr(review, name, value)
    review.save()
    return review


def _open_items(project: Project, items: list[Item]) -> None:
    """From now on, an item's proposal and whether it is blind stay as they are."""
    if not (unopened := [item for item in items if not item.opened]):
        return
    falls_blind = project.task.queueing.falls_blind
    for item in unopened:
        item.opened = True
        item.blind = item.status != Item.Status.CHECK and falls_blind(project, item)
    blind = [item.pk for item in unopened if item.blind]
    Item.objects.filter(pk__in=[item.pk for item in unopened]).update(
        opened=True, blind=Q(pk__in=blind) if blind else False
    )


def _with_check_items(member: Membership, items: list[Item]) -> list[Item]:
    """By chance, a check item that the member has not had takes an item's place."""
    project, mixed, had = member.project, list(items), member.reviews.count()
    places = [
        place
        for place in range(len(items))
        if falls_within(project.check_percent, "check", member.pk, had + place)
    ]
    checks = project.items.filter(evaluation=None, status=Item.Status.CHECK)
    unseen = checks.exclude(reviews__user=member.user).order_by("position")
    for place, check in zip(places, unseen[: len(places)], strict=False):
        mixed[place] = check
    return mixed
