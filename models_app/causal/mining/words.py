"""Parts of speech from SudachiPy."""

import re
import threading
from bisect import bisect_left
from functools import cache
from itertools import count, takewhile
from operator import itemgetter
from typing import Any, NamedTuple

from models_app.spans import Span

# A word's analysis depends only on its neighbours, and none is longer than this.
CONTEXT = 16
# Far below Sudachi's limit on the size of its input, even if every character expands.
_LONGEST_PIECE = 600

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_this_thread = threading.local()


class Word(NamedTuple):
    start: int
    end: int
    surface: str
    lemma: str
    part: str
    subpart: str
    # Of a noun: whether it names an action (サ変可能), a time (副詞可能), and so on.
    kind: str
    form: str


NO_WORD = Word(0, 0, "", "", "", "", "", "")


class TaggedText:
    """A text of any length, and its words. With `part`, only those of that span are read."""

    def __init__(self, text: str, part: Span | None = None) -> None:
        self.text = text
        self.words: list[Word] = []
        start, end = part or (0, len(text))
        while end - start > _LONGEST_PIECE:
            piece = words(text, start, start + _LONGEST_PIECE)
            # The last words lack their neighbours, so they are read again with the next piece.
            self.words += [word for word in piece if word.start < piece[-1].end - 2 * CONTEXT]
            start = self.words[-1].end
        self.words += words(text, start, end)
        self._starts = list(map(itemgetter(0), self.words))

    def between(self, start: int, end: int) -> list[Word]:
        """The words that begin in the span."""
        return self.words[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def starting_at(self, offset: int) -> Word:
        index = bisect_left(self._starts, offset)
        return self.words[index] if self._starts[index : index + 1] == [offset] else NO_WORD

    def ending_at(self, offset: int) -> Word:
        index = bisect_left(self._starts, offset) - 1
        return self.words[index] if index >= 0 and self.words[index].end == offset else NO_WORD


def words(text: str, start: int, end: int) -> list[Word]:
    """The words of a short stretch, `text[start:end]`, with offsets into `text`."""
    begin = start = max(start, 0)
    piece, found = _LONE_SURROGATE.sub("〓", text[start:end]), []
    tags, new = _tags(), tuple.__new__
    # This loop is a third of all mining, so it calls nothing that is written in Python.
    for word in _tokenizer("pos", "normalized_form").tokenize(piece):
        stop = start + word.end()
        fields = begin, stop, piece[begin - start : stop - start], word.normalized_form()
        found.append(new(Word, fields + tags[word.part_of_speech_id()]))
        begin = stop
    return found


def reading(text: str) -> str:
    """In katakana, so that a word in kanji and the same word in kana are alike."""
    found = _tokenizer().tokenize(_LONE_SURROGATE.sub("〓", text))
    return "".join(word.reading_form() or word.surface() for word in found).translate(_KATAKANA)


@cache
def _tags() -> list[tuple[str, str, str, str]]:
    """The last fields of a `Word`, by the number of its part of speech."""
    known = takewhile(bool, map(_dictionary().pos_of, count()))
    return [(part, subpart, kind, form) for part, subpart, kind, _, _, form in known]


def _tokenizer(*fields: str) -> Any:
    """One that loads only some of each word's fields is quicker."""
    # Threads can share the dictionary, but not a tokenizer.
    own = vars(_this_thread)
    name = " ".join(fields)
    if name not in own:
        own[name] = _dictionary().tokenizer(fields=set(fields) or None)
    return own[name]


@cache
def _dictionary() -> Any:
    # Imported here, so that the web server starts without it.
    from sudachipy import Dictionary  # type: ignore[import-untyped]

    return Dictionary(dict="core")
