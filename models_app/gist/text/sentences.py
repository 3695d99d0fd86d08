"""Cuts a paragraph into sentences, the unit that people click and the model scores."""

import re
from bisect import bisect_right

from models_app.spans import Span

STOPS = "。；！？﹔｡"
CLOSERS = "」』）)】〕》〉”"

# A longer quotation is cut like any other prose, or one click would take a page.
_ASIDE = re.compile(r"「[^「」]{0,160}+」|『[^『』]{0,160}+』|[（(][^（()）]{0,160}+[）)]")
_END = re.compile(rf"[{STOPS}](?:\s*+[{STOPS}{CLOSERS}])*+")
_GOES_ON = re.compile(
    r"\s*+(?:[，、]|等\s*+[語情詞旨]|云\s*+云|之|[及與或]\s*+「|[（(]\s*+[見下參])"
)
_INK = re.compile(r"\S")


class Asides:
    """Short quotations and parentheses. `position in asides` says if a cut there splits one."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self._edges = [
            edge
            for aside in _ASIDE.finditer(text, start, end)
            for edge in (aside.start() + 1, aside.end())
        ]

    def __contains__(self, position: int) -> bool:
        return bisect_right(self._edges, position) % 2 == 1


def split_sentences(text: str, start: int, end: int) -> list[Span]:
    """`start` and `end` bound a paragraph that has no white space at its ends."""
    asides = Asides(text, start, end)
    sentences = []
    for stop in _END.finditer(text, start, end):
        cut = stop.end()
        if cut in asides or (text[cut - 1] in CLOSERS and _GOES_ON.match(text, cut, end)):
            continue
        sentences.append((start, cut))
        following = _INK.search(text, cut, end)
        start = following.start() if following else end
    if start < end:
        sentences.append((start, end))
    return sentences
