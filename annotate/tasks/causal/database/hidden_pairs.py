"""The pairs that the database keeps from one person, beyond those that it keeps from everyone."""

from django.db.models import Q, QuerySet

from annotate.blindness import answers_with_hidden_outcome, changeable_answers, note_outcomes_shown
from annotate.models import Item, Membership, Review


def reviews_of_hidden_pairs(member: Membership) -> QuerySet[Review]:
    """Listing or counting such a pair would tell how others answered, or what the model said."""
    held = member.reviews.holding().filter(
        Q(item__status=Item.Status.CONFIRMED) | Q(item__blind=True)
    )
    undecided_blind = changeable_answers(member).filter(item__blind=True, item__label="")
    return held | undecided_blind | answers_with_hidden_outcome(member)


def count_hidden_outcomes(member: Membership) -> int:
    """Agreed or disputed, so that the number tells nothing."""
    return answers_with_hidden_outcome(member).filter(item__evaluation=None).count()


def show_hidden_outcomes(member: Membership) -> None:
    """The member asked for it, knowing that their answers to those pairs become final."""
    note_outcomes_shown(member, member.project.items.filter(evaluation=None))
