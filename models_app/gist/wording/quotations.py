"""Finds the quotation marks of a gist whose other half is not in it."""

import re
from collections.abc import Iterator, Sequence

from models_app.gist.wording.holdings import GistParagraph

OTHER_HALF = {"「": "」", "」": "「", "『": "』", "』": "『"}
_MARK = re.compile("[「」『』]")
# Marks further apart are two slips of the pen, and not one quotation.
_LONGEST_QUOTATION = 3000


def lone_marks(text: str, paragraphs: Sequence[GistParagraph]) -> Iterator[tuple[int, int | None]]:
    """Where each stands in the judgment, last first, and where its other half does, if anywhere."""
    chosen = {one.origins[mark.start()] for one in paragraphs for mark in _MARK.finditer(one.text)}
    partners = _pair_marks(text) if chosen else {}
    for position in sorted(chosen, reverse=True):
        if partners.get(position) not in chosen:
            yield position, partners.get(position)


def _pair_marks(text: str) -> dict[int, int]:
    partners: dict[int, int] = {}
    opened: dict[str, list[int]] = {"「": [], "『": []}
    for mark in _MARK.finditer(text):
        if mark[0] in opened:
            opened[mark[0]].append(mark.start())
        elif (waiting := opened[OTHER_HALF[mark[0]]]) and (
            mark.start() - waiting[-1] <= _LONGEST_QUOTATION
        ):
            start = waiting.pop()
            partners |= {start: mark.start(), mark.start(): start}
    return partners
