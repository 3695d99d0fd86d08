"""Tells Chinese from Japanese, and both from other languages, by their scripts."""

import re
from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

from annotate.formats import limits
from models_app.problems import Problem, gettext_noop

HAN = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]+")
# Without the middle dot and the long-vowel mark, which Chinese typists borrow, and without
# half-width kana, which is what Big5 looks like when read as Shift JIS.
KANA = re.compile("[\u3041-\u3096\u30a1-\u30fa]+")
LETTERS = re.compile(r"[^\W\d_]+")
# Headlines and lists of names can be this long with no kana at all.
LONGEST_WITHOUT_KANA = 30


class HasText(Protocol):
    @property
    def text(self) -> str: ...


Record = TypeVar("Record", bound=HasText)


def is_chinese(text: str) -> bool:
    """Leaves room for the English and Japanese that patent and trade mark cases quote."""
    han = _count(HAN, text)
    return 5 * han > _count(LETTERS, text) and 4 * _count(KANA, text) < han


def may_be_japanese(text: str) -> bool:
    """One letter in fifty is kana, or twenty in all: tables of results are nearly all kanji."""
    kana = _count(KANA, text)
    return kana >= 20 or _count(LETTERS, text) <= max(50 * kana, LONGEST_WITHOUT_KANA)


def require_chinese(text: str, place: str) -> None:
    if not is_chinese(text):
        template = gettext_noop(
            "%(place)s: the text is not Chinese, so it is not a Taiwanese judgment."
        )
        raise Problem(template, place=place)


def require_japanese(text: str, place: str) -> None:
    if not may_be_japanese(text):
        raise _not_japanese(place)


def only_if_japanese(outcomes: Iterable[Record | Problem], name: str) -> Iterator[Record | Problem]:
    """A short row without kana proves nothing, but a whole file without any is not Japanese."""
    doubtful: list[Record] | None = []
    for outcome in outcomes:
        if doubtful is None or isinstance(outcome, Problem):
            yield outcome
            continue
        doubtful.append(outcome)
        if KANA.search(outcome.text):
            yield from doubtful
            doubtful = None
        elif len(doubtful) >= limits.MAX_OPENING_PROBLEMS:
            break
    if doubtful:
        yield _not_japanese(name)


def _not_japanese(place: str) -> Problem:
    return Problem(gettext_noop("%(place)s: the text is not Japanese."), place=place)


def _count(script: re.Pattern[str], text: str) -> int:
    return sum(map(len, script.findall(text)))
