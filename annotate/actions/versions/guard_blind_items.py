"""Keeps a person from asking a model about an item that they label without its proposal.

All of the person's projects count, since two projects can use the same model.
"""

from collections.abc import Iterator

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from annotate.actions.queue.claim_items import items_open_to
from annotate.blindness import changeable_answers, judgment_falls_blind
from annotate.models import Item, Judgment, Membership, Review, User
from annotate.respellings import AskedJudgment, AskedPair
from models_app.causal.likeness import likeness
from models_app.causal.pairs import Pair
from models_app.digests import wording_digest
from models_app.gist.law.cases import read_case
from models_app.models import Kind


def guard_blind_pairs(user: User, pair: Pair) -> None:
    """Refuses a pair that is still to answer, and makes an answer already given final."""
    asked, alike = AskedPair(pair), likeness(pair)
    fields = "pk", "item__pair__likeness", "item__pair__cause_words", "item__pair__effect_words"
    for member in user.memberships.filter(project__kind=Kind.CAUSAL):
        _refuse_or_close(
            [
                key
                for key, stored, cause, effect in _blind_reviews(member).values_list(*fields)
                # The clause itself comes last among its words.
                if stored == alike or asked.repeats(cause.split(" ")[-1], effect.split(" ")[-1])
            ]
        )


def guard_blind_judgments(user: User, text: str) -> None:
    """Likewise. A judgment can be read before it is claimed, so those in the queue count too."""
    asked = AskedJudgment(text)
    for member in user.memberships.filter(project__kind=Kind.GIST):
        if any(asked.repeats(item.document.text) for item in _blind_in_queue(member, text)):
            raise _refusal()
        texts = _blind_reviews(member).values_list("pk", "item__document__text").iterator(50)
        _refuse_or_close([key for key, stored in texts if asked.repeats(stored)])


def _blind_reviews(member: Membership) -> QuerySet[Review]:
    """A skipped item and an expired claim count, because both can still be answered."""
    unanswered = member.reviews.filter(
        state__in=[Review.State.WAITING, Review.State.SKIPPED], final=False
    )
    to_answer = unanswered.filter(item__status=Item.Status.OPEN) | unanswered.holding()
    return (to_answer | changeable_answers(member)).filter(item__blind=True)


def _blind_in_queue(member: Membership, text: str) -> Iterator[Item]:
    """Found by wording or case number, since the queue is too long to compare with."""
    same = Q(wording_digest=wording_digest(text))
    if number := read_case(text).number:
        same |= Q(number=number)
    found = Judgment.objects.filter(same).values("pk")
    for item in items_open_to(member.project, member.user).filter(pk__in=found):
        if item.blind if item.opened else judgment_falls_blind(member.project, item):
            yield item


def _refuse_or_close(review_ids: list[int]) -> None:
    reviews = Review.objects.filter(pk__in=review_ids)
    if reviews.exclude(state=Review.State.ANSWERED).exists():
        raise _refusal()
    reviews.update(final=True)


def _refusal() -> PermissionDenied:
    return PermissionDenied(
        _("This is, or is very like, an item that you are to label without the model's proposal.")
    )
