"""Half-open ranges of code points in a stored text."""

import unicodedata
from collections.abc import Iterable, Sequence

Span = tuple[int, int]


def merge(text: str, spans: Iterable[Sequence[int]]) -> list[Span]:
    """Sort spans, and join those that overlap or have only white space between them."""
    merged: list[Span] = []
    for start, end in sorted((span[0], span[1]) for span in spans):
        if merged and not text[merged[-1][1] : start].strip():
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def tidy(text: str, spans: Iterable[Sequence[int]]) -> list[Span]:
    """Merged spans with no white space at their ends, that cut no character from its marks."""
    whole = []
    for start, end in spans:
        while start < end and text[start].isspace():
            start += 1
        while start < end and text[end - 1].isspace():
            end -= 1
        if start == end:
            continue
        while start > 0 and _is_mark(text[start]):
            start -= 1
        while end < len(text) and _is_mark(text[end]):
            end += 1
        whole.append((start, end))
    return merge(text, whole)


def chosen(text: str, units: Sequence[Span], spans: Iterable[Sequence[int]]) -> list[bool]:
    """For each unit, whether the spans cover over half of it, white space aside."""
    covered = bytearray(len(text))
    for start, end in spans:
        covered[start:end] = b"\1" * (end - start)
    return [_mostly_covered(text[start:end], covered[start:end]) for start, end in units]


def _mostly_covered(unit: str, covered: bytearray) -> bool:
    if 1 not in covered:
        return False
    inked = [flag for character, flag in zip(unit, covered, strict=True) if not character.isspace()]
    return 2 * sum(inked) > len(inked)


def _is_mark(character: str) -> bool:
    # Variation selectors are in this category too.
    return unicodedata.category(character).startswith("M")
