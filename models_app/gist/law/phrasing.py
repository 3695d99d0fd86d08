"""Runs of wording that the source lacks. Both texts are folded."""

import re
from collections.abc import Iterator, Sequence

from models_app.gist.text.folding import CLAUSE
from models_app.gist.text.numerals import CHARACTERS
from models_app.spans import Span

# A letter is borne out when it lies in a run of this many that the source has too.
_MATCH = 6
# Courts change a word or two as they excerpt; fewer letters than this are let pass.
_SHORTEST = 4
# These reverse a holding, so a single one counts.
_NEGATION = re.compile("[不非未無毋勿]")
_SIDE = _MATCH // 2
# What is spelt in several ways is left to the check of facts.
_SKIPPED = CHARACTERS | frozenset("年月日第")


def unsupported_runs(said: str, source: str, facts: Sequence[Span]) -> Iterator[Span]:
    """Spans of `said`. The letters inside `facts` are judged elsewhere."""
    places = [at for at, character in enumerate(said) if _is_letter(character)]
    letters, original = _letters(said), _letters(source)
    runs = {original[at : at + _MATCH] for at in range(len(original) - _MATCH + 1)}
    excused = bytearray(len(said))
    quoted = [c.span() for c in CLAUSE.finditer(said) if _is_short_quote(c[0], original)]
    for start, end in (*facts, *quoted):
        excused[start:end] = b"\1" * (end - start)
    borne_out = bytearray(excused[at] for at in places)
    for at in range(len(letters) - _MATCH + 1):
        if letters[at : at + _MATCH] in runs:
            borne_out[at : at + _MATCH] = b"\1" * _MATCH
    for gap in re.finditer(b"\0{%d,}" % _SHORTEST, borne_out):
        if letters[gap.start() : gap.end()] not in original:
            yield places[gap.start()], places[gap.end() - 1] + 1
    for first, last in _reversals(letters, original, runs):
        yield places[first], places[last] + 1


def _reversals(letters: str, original: str, runs: set[str]) -> Iterator[tuple[int, int]]:
    """The first and last letter of each place where a negation was put in or left out."""
    for at, around in _negations(letters):
        if around in runs and letters[at - _SIDE : at + _SIDE + 1] not in original:
            yield at, at
    negated = {around for _, around in _negations(original)} - runs
    for at in range(_SIDE, len(letters) - _SIDE + 1):
        if letters[at - _SIDE : at + _SIDE] in negated:
            yield at - 1, at


def _negations(letters: str) -> Iterator[tuple[int, str]]:
    """Each negation's place, and how the letters about it would read without it."""
    for found in _NEGATION.finditer(letters, _SIDE, max(len(letters) - _SIDE, 0)):
        at = found.start()
        yield at, letters[at - _SIDE : at] + letters[at + 1 : at + _SIDE + 1]


def _is_short_quote(clause: str, original: str) -> bool:
    letters = _letters(clause)
    return len(letters) < _MATCH and letters in original


def _is_letter(character: str) -> bool:
    return character.isalnum() and character not in _SKIPPED


def _letters(text: str) -> str:
    return "".join(filter(_is_letter, text))
