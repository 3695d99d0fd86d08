"""Asks the model in use about a pair that someone typed."""

from annotate.actions.queue.claim_items import claimable_items
from annotate.actions.versions.predict_text import (
    begin_prediction,
    blind_item_refusal,
    blind_reviews,
    predict_text,
    refuse_or_finalise,
)
from annotate.formats.languages import require_japanese
from annotate.models import Membership, User
from annotate.tasks.causal.respelt_pairs import AskedPair
from models_app.causal.likeness import likeness
from models_app.causal.pairs import Pair
from models_app.causal.phrasing import split_connective
from models_app.causal.plain_text import plain
from models_app.models import ModelVersion


def score_pair(member: Membership, pair: Pair) -> tuple[ModelVersion, float]:
    """A connective at the end of the first clause counts before one that was chosen."""
    pair = Pair(plain(pair.cause), pair.connective, plain(pair.effect))
    require_japanese(pair.cause + pair.effect, "cause, effect")
    begin_prediction(member)
    cause, typed = split_connective(pair.cause)
    if typed:
        pair = Pair(cause, typed, pair.effect)
    _guard_blind_pairs(member.user, pair)
    return predict_text(member, [pair.cause, pair.connective, pair.effect])


def _guard_blind_pairs(user: User, pair: Pair) -> None:
    """Refuses a pair that is still to answer, and makes an answer already given final."""
    asked, alike = AskedPair(pair), likeness(pair)
    fields = "pk", "item__pair__likeness", "item__pair__cause_words", "item__pair__effect_words"
    for member in user.memberships.filter(project__kind="causal"):
        # Once another person has had a pair blind, the asker will be dealt it next.
        begun = claimable_items(member.project, user).filter(blind=True)
        if begun.filter(pair__likeness=alike).exists():
            raise blind_item_refusal()
        refuse_or_finalise(
            [
                key
                for key, stored, cause, effect in blind_reviews(member).values_list(*fields)
                # The clause itself comes last among its words.
                if stored == alike or asked.repeats(cause.split(" ")[-1], effect.split(" ")[-1])
            ]
        )
