"""Parts of speech from SudachiPy, for short stretches of text."""

import re
import threading
from functools import cache
from typing import Any, NamedTuple

# A word's analysis depends only on its neighbours. Reading no further keeps the work linear, and
# far below Sudachi's limit on the size of its input.
CONTEXT = 16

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
    form: str


NO_WORD = Word(0, 0, "", "", "", "", "")


def words(text: str, start: int, end: int) -> list[Word]:
    """The words of `text[start:end]`, with offsets into `text`."""
    start = max(start, 0)
    found = []
    for word in _tokenizer().tokenize(_LONE_SURROGATE.sub("〓", text[start:end])):
        part, subpart, _, _, _, form = word.part_of_speech()
        span = start + word.begin(), start + word.end()
        found.append(Word(*span, word.surface(), word.normalized_form(), part, subpart, form))
    return found


def reading(text: str) -> str:
    """In katakana, so that a word in kanji and the same word in kana are alike."""
    found = _tokenizer().tokenize(_LONE_SURROGATE.sub("〓", text))
    return "".join(word.reading_form() or word.surface() for word in found).translate(_KATAKANA)


def _tokenizer() -> Any:
    # Threads can share the dictionary, but not a tokenizer.
    if not hasattr(_this_thread, "tokenizer"):
        _this_thread.tokenizer = _dictionary().tokenizer()
    return _this_thread.tokenizer


@cache
def _dictionary() -> Any:
    # Imported here, so that the web server starts without it.
    from sudachipy import Dictionary  # type: ignore[import-untyped]

    return Dictionary(dict="core")
