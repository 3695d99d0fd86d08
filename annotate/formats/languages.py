"""Tells Chinese from Japanese, and both from other languages, by their scripts."""

import re

HAN = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]+")
# Without the middle dot and the long-vowel mark, which Chinese typists borrow, and without
# half-width kana, which is what Big5 looks like when read as Shift JIS.
KANA = re.compile("[\u3041-\u3096\u30a1-\u30fa]+")
LETTERS = re.compile(r"[^\W\d_]+")
# Headlines and lists of names can be this long with no kana at all.
LONGEST_WITHOUT_KANA = 30


def is_chinese(text: str) -> bool:
    """Leaves room for the English and Japanese that patent and trade mark cases quote."""
    han = _count(HAN, text)
    return 5 * han > _count(LETTERS, text) and 4 * _count(KANA, text) < han


def may_be_japanese(text: str) -> bool:
    """One letter in fifty is kana, or twenty in all: tables of results are nearly all kanji."""
    kana = _count(KANA, text)
    return kana >= 20 or _count(LETTERS, text) <= max(50 * kana, LONGEST_WITHOUT_KANA)


def _count(script: re.Pattern[str], text: str) -> int:
    return sum(map(len, script.findall(text)))
