"""Checks what a person or a script sends of a gist, and composes it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from annotate.actions.refusals import Refusal
from annotate.models import Item, Review
from annotate.tasks.base.answers import SentAnswer
from annotate.tasks.gist.wording.compose import Composition, GistInput, StoredGist, compose
from annotate.tasks.gist.wording.edits import read_edits
from annotate.tasks.gist.wording.published import (
    earlier_keywords,
    stored_decision,
    stored_outcome,
)
from models_app.spans import Span, tidy

MAX_SPANS = 5000


def compose_answer(review: Review, sent: SentAnswer) -> Composition:
    """The person's standing answer keeps its text for as long as they do not change it."""
    standing = stored_decision(review.decision) if review.is_answered else None
    return _compose(review.item, sent, [standing] if standing else [])


def compose_settlement(item: Item, sent: SentAnswer) -> Composition:
    """The outcome, or an answer, that is settled on as it stands keeps its text."""
    answers = item.reviews.answered().select_related("decision").order_by("decision")
    decisions = [one.decision for one in answers if one.decision and one.decision.details]
    stored = [stored_outcome(item.judgment), *map(stored_decision, decisions)]
    return _compose(item, sent, list(filter(None, stored)))


def read_input(text: str, sent: SentAnswer) -> GistInput:
    if not (spans := read_spans(text, sent.spans)):
        return GistInput([])
    lines = (line.strip() for line in sent.wording.splitlines())
    return GistInput(spans, "\n".join(filter(None, lines)), read_edits(sent.edits))


def read_spans(text: str, spans: object) -> list[Span]:
    if not isinstance(spans, list) or len(spans) > MAX_SPANS:
        raise Refusal(_("A gist is a list of at most %(most)d spans.") % {"most": MAX_SPANS})
    if not all(_lies_within(span, text) for span in spans):
        raise Refusal(_("A span must be a start and a later end inside the judgment's text."))
    return tidy(text, spans)


def _compose(item: Item, sent: SentAnswer, stored: Sequence[StoredGist]) -> Composition:
    given = read_input(text := item.document.text, sent)
    keywords = earlier_keywords(item.project_id, item) if given.spans else []
    return compose(text, given, keywords, stored)


def _lies_within(span: object, text: str) -> bool:
    return (
        isinstance(span, list | tuple)
        and [type(offset) for offset in span] == [int, int]
        and 0 <= span[0] < span[1] <= len(text)
    )
