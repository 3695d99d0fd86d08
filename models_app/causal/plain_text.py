"""Japanese text as it is read, and the way back to offsets in the text as it is stored."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from models_app.causal import markup, spelling
from models_app.spans import Span

WRAP = re.compile(r"[\r\n]\s*")
_INVISIBLE = "\x1a\xad\u200b\u2060\ufeff"


def _kept(found: re.Match[str]) -> str:
    return found["kept"] if found.lastgroup == "kept" else ""


class _Edit(NamedTuple):
    # Every match holds one of these characters, which are quicker to look for.
    signs: re.Pattern[str]
    pattern: re.Pattern[str]
    # It gives one character or none, the match itself, or its group `kept`.
    replacement: Callable[[re.Match[str]], str] = _kept


def _any_of(characters: str) -> re.Pattern[str]:
    return re.compile(f"[{characters}]")


# In this order, since a wrap may fall within ruby, and ruby may follow a described character.
_EDITS = (
    _Edit(_any_of("\r\n"), WRAP),
    _Edit(_any_of(_INVISIBLE), _any_of(_INVISIBLE)),
    _Edit(_any_of(spelling.VARIANT_SIGNS), spelling.VARIANT, spelling.usual_letter),
    _Edit(_any_of("&"), markup.ESCAPED_CHARACTER, markup.escaped_character),
    _Edit(_any_of("<"), markup.LINK_TAG),
    _Edit(_any_of("("), markup.MARKDOWN_LINK),
    _Edit(_any_of("*_"), markup.MARKDOWN_EMPHASIS),
    _Edit(_any_of("*"), markup.HALF_OF_BOLD),
    _Edit(_any_of("※"), markup.DESCRIBED_CHARACTER, markup.described_character),
    _Edit(_any_of("［"), markup.EDITORS_NOTE),
    _Edit(_any_of("《"), markup.EMPHASIS),
    _Edit(_any_of("《"), markup.BOUNDED_RUBY),
    _Edit(_any_of("《"), markup.RUBY),
    _Edit(re.compile(r"[\[［※*＊†¹²³⁴-⁹]|[(（][注註]"), markup.FOOTNOTE_MARK),
)
_ANY_SIGN = _any_of(f"\r\n{_INVISIBLE}{spelling.VARIANT_SIGNS}{markup.MARKUP_SIGNS}")


def plain(text: str) -> str:
    """With its letters composed, and without hard line wraps or markup."""
    if _ANY_SIGN.search(text):
        for signs, pattern, replacement in _EDITS:
            if signs.search(text):
                text = pattern.sub(replacement, text)
    return text


class PlainText:
    """The `plain` form of one span of a stored text."""

    def __init__(self, stored: str, span: Sequence[int]) -> None:
        self._start, self._stored = span[0], stored[span[0] : span[1]]
        self.text = plain(self._stored)

    def offset(self, stored_offset: int) -> int:
        """How many of its characters begin before an offset of the stored text."""
        return bisect_left(self._places[0], stored_offset)

    def wording(self, stored_span: Sequence[int]) -> str:
        if self.text is self._stored:
            return self.text[stored_span[0] - self._start : stored_span[1] - self._start]
        return self.text[self.offset(stored_span[0]) : self.offset(stored_span[1])]

    def stored_span(self, start: int, end: int) -> Span:
        starts, ends = self._places
        first = starts[start] if start < len(starts) else self._start + len(self._stored)
        return first, ends[end - 1] if start < end else first

    @cached_property
    def _places(self) -> tuple[Sequence[int], Sequence[int]]:
        """Where each character starts in the stored text, and where it ends."""
        text = self._stored
        starts: Sequence[int] = range(self._start, self._start + len(text))
        ends: Sequence[int] = range(self._start + 1, self._start + len(text) + 1)
        for edit in _EDITS if text != self.text else ():
            if edit.signs.search(text):
                origins = _origins(text, edit)
                starts = [starts[first] for first, _ in origins]
                ends = [ends[last] for _, last in origins]
                text = edit.pattern.sub(edit.replacement, text)
        return starts, ends


@lru_cache(maxsize=8)
def plain_sentence(stored: str, start: int, end: int) -> PlainText:
    """One unpunctuated sentence may hold thousands of pairs, which then share its reading."""
    return PlainText(stored, (start, end))


def _origins(text: str, edit: _Edit) -> list[tuple[int, int]]:
    """For each character of the edited text, the first and the last that it was made from."""
    origins: list[tuple[int, int]] = []

    def copy(start: int, end: int) -> None:
        origins.extend(zip(range(start, end), range(start, end), strict=True))

    done = 0
    for found in edit.pattern.finditer(text):
        if (replacement := edit.replacement(found)) == found[0]:
            continue
        copy(done, found.start())
        if found.lastgroup == "kept":
            copy(*found.span("kept"))
        elif replacement:
            origins.append((found.start(), found.end() - 1))
        done = found.end()
    copy(done, len(text))
    return origins
