"""Where in its sentence a ready-made pair lies."""

import json
from contextlib import suppress

from annotate.formats import limits
from annotate.formats.label_words import CLAUSE_NAMES
from annotate.formats.marks import Mark
from annotate.formats.rows import Row
from models_app.causal.layout import unwrap
from models_app.causal.mine import FoundPair, mine
from models_app.causal.pairs import CONNECTIVES, FAMILIES, family_of
from models_app.causal.plain_text import PlainText, plain
from models_app.problems import Problem, gettext_noop
from models_app.spans import Span

PARTS = "cause", "connective", "effect"


def has_clauses(row: Row) -> bool:
    """A corpus may have empty columns of these names."""
    if "text" in row.fields:
        return bool(row.fields.get("cause") and row.fields.get("effect"))
    return "cause" in row.fields or "effect" in row.fields


def from_clauses(row: Row) -> tuple[str, FoundPair]:
    """The row's sentence if the clauses are in it, and otherwise one that is made of them."""
    cause, effect = (unwrap(row.text(name)).strip() for name in ("cause", "effect"))
    clauses = (
        row.checked_word("cause", cause),
        row.word("connective"),
        row.checked_word("effect", effect),
    )
    for name, clause in (("cause", cause), ("effect", effect)):
        row.checked_word(name, plain(clause))
    text = unwrap(row.text("text", required=False) or row.text("sentence", required=False))
    if len(text) <= 3 * limits.MAX_FIELD_CHARACTERS and (spans := _located(row, text, clauses)):
        return text, FoundPair((0, len(text)), *spans)
    return _joined(*clauses)


def from_marks(text: str, marks: list[Mark], place: str) -> tuple[str, FoundPair]:
    """The cause and effect that people marked, or else the one pair that the text holds."""
    cuts = {
        tuple(sorted((CLAUSE_NAMES[name], (start, end)) for start, end, name in marked))
        for mark in marks
        if (marked := [one for one in mark.regions if one.name in CLAUSE_NAMES])
    }
    match list(cuts):
        case [[("cause", cause), ("effect", effect)]]:
            return _between(text, cause, effect)
        case [] if len(found := mine(text, FAMILIES) or mine(text, CONNECTIVES)) == 1:
            return text, found[0]
    raise Problem(
        gettext_noop(
            "%(place)s: it is not clear which one pair the label is for. "
            'Give "cause" and "effect" fields, or mark one of each in the text.'
        ),
        place=place,
    )


def _located(row: Row, text: str, clauses: tuple[str, str, str]) -> list[Span]:
    sentence = PlainText(text, (0, len(text)))
    spans: list[Span] = []
    for name, clause in zip(PARTS, map(plain, clauses), strict=True):
        floor = spans[-1][1] if spans else 0
        # The words may occur twice, so a stated place comes first.
        stated = sentence.offset(_stated_start(row.fields.get(f"{name}_span")))
        start = sentence.text.find(clause, max(floor, stated))
        if start < 0:
            return []
        spans.append((start, start + len(clause)))
    return [sentence.stored_span(*span) for span in spans]


def _stated_start(span: object) -> int:
    with suppress(ValueError, RecursionError):
        match json.loads(span) if isinstance(span, str) else span:
            case [int(start), int()]:
                return start
    return 0


def _between(text: str, cause: Span, effect: Span) -> tuple[str, FoundPair]:
    gap = text[cause[1] : effect[0]]
    link = gap.rstrip("、，,､ ")
    if cause[1] > effect[0] or len(text) > 3 * limits.MAX_FIELD_CHARACTERS:
        return _joined(unwrap(text[slice(*cause)]), "", unwrap(text[slice(*effect)]))
    connective = cause[1], cause[1] + len(link) * bool(family_of(plain(link)))
    return text, FoundPair((0, len(text)), cause, connective, effect)


def _joined(cause: str, connective: str, effect: str) -> tuple[str, FoundPair]:
    first = cause + connective
    text = first + ("、" if connective else "" if cause.endswith("。") else "。") + effect
    spans = (0, len(cause)), (len(cause), len(first)), (len(text) - len(effect), len(text))
    return text, FoundPair((0, len(text)), *spans)
