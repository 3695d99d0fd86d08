"""Who may learn other people's answers. Every page, count and download asks here."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.db.models.functions import Right
from django.db.models.lookups import LessThan
from django.utils.translation import gettext as _

from annotate.models import Item, Membership, Project, Review


def falls_blind(project: Project) -> Q:
    """The pairs to serve without a proposal. The last digits of a key are a fair lot."""
    return Q(LessThan(Right("key", 3), _blind_below(project)))


def key_falls_blind(project: Project, key: str) -> bool:
    return key[-3:] < _blind_below(project)


def _blind_below(project: Project) -> str:
    limit = 16**3 * project.blind_percent // 100
    return f"{limit:03x}" if limit < 16**3 else "g"


def sets_in_hand(member: Membership) -> list[int]:
    """The evaluation sets of which the member still has a part to label."""
    owed = member.reviews.owed().exclude(item__evaluation=None)
    return list(owed.values_list("item__evaluation", flat=True).distinct())


def unhidden(member: Membership) -> QuerySet[Item]:
    """All but the items that the member holds or could be asked to label, and sets in hand."""
    is_open = Q(status=Item.Status.OPEN)
    answered = Q(pk__in=member.reviews.answered().values("item"))
    held = Q(pk__in=member.reviews.holding().values("item"), status__in=Item.VOTED)
    items = member.project.items.exclude(is_open & ~answered).exclude(held)
    if member.project.is_gist:
        # The answers on an earlier text would give away those on its revision.
        revisions = member.project.items.filter(is_open & ~answered).exclude(judgment__revises=None)
        earlier = member.project.items.filter(
            status=Item.Status.SUPERSEDED,
            document__external_id__in=revisions.values("document__external_id"),
        )
        items = items.exclude(Q(pk__in=earlier.values("pk")) & ~answered)
    return items.exclude(evaluation__in=sets_in_hand(member))


def in_sight(member: Membership) -> QuerySet[Item]:
    """The items on which the member may see who answered what."""
    items = unhidden(member)
    if member.is_admin:
        return items
    answered = member.reviews.answered().values("item")
    return items.filter(pk__in=answered, status__in=[Item.Status.DISPUTED, Item.Status.CONFIRMED])


def require_sight(member: Membership, item: Item) -> None:
    if not in_sight(member).filter(pk=item.pk).exists():
        raise PermissionDenied(
            _("Answers stay hidden while you may still be asked to label this item or its set.")
        )


def note_seen(member: Membership, items: list[Item]) -> None:
    """Whoever has seen another's answer can no longer give or change an independent one."""
    seated = set(member.reviews.filter(item__in=items).values_list("item", flat=True))
    # An undo or a higher number of labels can bring an item back into the queue.
    Review.objects.bulk_create(
        (
            Review(project=member.project, item=item, user_id=member.user_id, final=True)
            for item in items
            if item.answers and item.pk not in seated
        ),
        ignore_conflicts=True,
    )
    close_answers(member, items)


def note_listed(member: Membership, items: list[Item]) -> None:
    """That an item is disputed all but gives away the other answer."""
    if disputed := [item for item in items if item.status == Item.Status.DISPUTED]:
        close_answers(member, disputed)


def close_answers(member: Membership, items: list[Item] | QuerySet[Item]) -> None:
    """The member's own answers become final wherever someone else has answered too."""
    others = Review.objects.answered().filter(item__in=items).exclude(user=member.user)
    # Not `member.reviews`: given the project, SQLite would walk all of the person's answers.
    own = Review.objects.filter(item__in=others.values("item"), user=member.user_id)
    own.filter(final=False).update(final=True)
