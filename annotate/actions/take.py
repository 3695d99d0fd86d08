"""Hands out seats on items, so that no more people hold one than must label it."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Count, Exists, F, Min, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from annotate.blindness import falls_blind
from annotate.chance import falls_within
from annotate.models import Item, Membership, Project, Review, User

# A page that stays open renews its claims.
CLAIM_LENGTH = {"causal": timedelta(minutes=10), "gist": timedelta(minutes=30)}


def claim_end(project: Project) -> datetime:
    return timezone.now() + CLAIM_LENGTH[project.kind]


@transaction.atomic
def take(member: Membership, count: int) -> list[Review]:
    """The member's next items: assigned ones first, then claims, topped up from the queue."""
    project = member.project
    project.lock()
    held = member.reviews.holding().filter(item__status__in=[Item.Status.OPEN, Item.Status.CHECK])
    reviews = list(held.order_by("-assigned", "position", "pk")[:count])
    for item in with_free_seat(project, member.user)[: count - len(reviews)]:
        check = _check_instead(member)
        reviews.append(seat(check or item, member.user, held_until=claim_end(project)))
    renew(member, [review.pk for review in reviews])
    return reviews


@transaction.atomic
def take_item(member: Membership, item: Item) -> Review | None:
    """The member's seat on this one item, if they have or can get one."""
    project = member.project
    project.lock()
    own = member.reviews.filter(item=item)
    if review := own.holding().first() or own.exclude(state=Review.State.WAITING).first():
        renew(member, [review.pk])
        return None if has_lost_seat(review) else review
    if item.status == Item.Status.CHECK:
        return own.first()
    if with_free_seat(project, member.user).filter(pk=item.pk).exists():
        return seat(item, member.user, held_until=claim_end(project))
    return None


def has_lost_seat(review: Review) -> bool:
    """Whether others have filled the seat that a skip or an expired claim left."""
    item = review.item
    if review.is_answered or item.evaluation_id or item.status == Item.Status.CHECK:
        return False
    return not item.has_free_seat and not item.reviews.holding().filter(pk=review.pk).exists()


@transaction.atomic
def keep_claim(member: Membership, review_id: int) -> None:
    """Under the lock, so that a claim cannot be renewed just as its seat goes to another."""
    member.project.lock()
    renew(member, [review_id])


def renew(member: Membership, review_ids: list[int]) -> None:
    member.reviews.holding().filter(pk__in=review_ids).update(held_until=claim_end(member.project))


def revisit_skipped(member: Membership) -> None:
    """They rejoin the queue, and wait for a free seat like any other item."""
    skipped = member.reviews.filter(state=Review.State.SKIPPED, final=False)
    skipped.filter(item__evaluation=None).update(assigned=False)
    skipped.update(state=Review.State.WAITING, held_until=None)


def wanting(project: Project, user: User) -> QuerySet[Item]:
    """Open items that this person could still label, with or without a free seat."""
    own = Review.objects.filter(item=OuterRef("pk"), user=user)
    done_with = own.exclude(state=Review.State.WAITING, final=False)
    queue = project.items.filter(evaluation=None, status=Item.Status.OPEN)
    return queue.exclude(Exists(done_with)).exclude(Exists(own.holding()))


def with_free_seat(project: Project, user: User) -> QuerySet[Item]:
    """Items that others have begun come first, so that labels get confirmed."""
    holders = Review.objects.holding().filter(item=OuterRef("pk")).values("item")
    held = Coalesce(Subquery(holders.annotate(count=Count("pk")).values("count")), 0)
    items = wanting(project, user).alias(taken=F("answers") + held)
    return items.filter(taken__lt=project.labels_required).order_by("-answers", "position")


def next_release(member: Membership) -> datetime | None:
    """When the first of other people's claims on what the member could label runs out."""
    project = member.project
    # Naming the people lets the index skip their answers.
    claims = project.reviews.holding().filter(user__in=project.memberships.values("user"))
    wanted = wanting(project, member.user).filter(pk=OuterRef("item"))
    blocking = claims.filter(Exists(wanted), assigned=False)
    return blocking.aggregate(first=Min("held_until"))["first"]


def seat(item: Item, user: User, **terms: object) -> Review:
    if not item.opened:
        item.opened = True
        item.blind = item.status != Item.Status.CHECK and _falls_blind(item)
        item.save(update_fields=["opened", "blind"])
    return Review.objects.update_or_create(
        item=item, user=user, defaults={"project_id": item.project_id, **terms}
    )[0]


def _falls_blind(item: Item) -> bool:
    project = item.project
    if project.is_gist or not project.blind_percent:
        return falls_within(project.blind_percent, "blind", item.document_id, item.pk)
    return project.pairs.filter(falls_blind(project), pk=item.pk).exists()


def _check_instead(member: Membership) -> Item | None:
    project = member.project
    if not project.check_percent:
        return None
    if not falls_within(project.check_percent, "check", member.pk, member.reviews.count()):
        return None
    checks = project.items.filter(evaluation=None, status=Item.Status.CHECK)
    return checks.exclude(reviews__user=member.user).order_by("position").first()
