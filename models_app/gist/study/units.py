"""A judgment cut into the units that are classified: sentences (coarse) or clauses (fine)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from models_app.gist.text.margins import blank_numbers
from models_app.gist.text.parse import parse
from models_app.gist.text.sentences import CLOSERS, STOPS, split_sentences
from models_app.neural.vectors import plain
from models_app.spans import Span

_PAUSES = STOPS + "，：︰"
_PAUSE = re.compile(rf"[{_PAUSES}](?:\s*+[{_PAUSES}{CLOSERS}])*+\s*+")
_SECTIONS = ("front", "holding", "facts", "reasons")
SIMPLE_FEATURES = 5 + len(_SECTIONS)


@dataclass(frozen=True, eq=False)
class Units:
    spans: list[Span]
    wordings: list[str]
    # The index of the sentence that each unit lies in.
    sentence: np.ndarray
    # Position, length, whether it opens or closes a paragraph, list depth and section.
    simple: np.ndarray

    @classmethod
    def read(cls, text: str, grain: str) -> Self:
        sentences = [(at, span) for at in parse(text).paragraphs for span in at.sentences]
        text = blank_numbers(text)
        spans, wordings, owners, simple = [], [], [], []
        for index, (paragraph, sentence) in enumerate(sentences):
            for start, end in _cut(text, sentence, grain):
                spans.append((start, end))
                wordings.append(plain(text[start:end]))
                owners.append(index)
                place = [start == paragraph.start, end == paragraph.end, paragraph.depth]
                section = [paragraph.section == name for name in _SECTIONS]
                simple.append(
                    [index / len(sentences), np.log1p(len(wordings[-1])), *place, *section]
                )
        table = np.array(simple, np.float32).reshape(-1, SIMPLE_FEATURES)
        return cls(spans, wordings, np.array(owners, int), table)

    @property
    def lengths(self) -> np.ndarray:
        return np.array([max(len(wording), 1) for wording in self.wordings], float)

    def by_sentence(self, values: np.ndarray) -> np.ndarray:
        """The last axis from units to sentences: a mean, in which long clauses count for more."""
        if not self.spans:
            return values
        starts = np.flatnonzero(np.diff(self.sentence, prepend=-1))
        lengths = self.lengths
        return np.add.reduceat(values * lengths, starts, -1) / np.add.reduceat(lengths, starts)


def gist_units(gist: str, grain: str) -> list[str]:
    """A gist is bare prose, cut at the same marks as its judgment."""
    prose = gist.strip()
    sentences = split_sentences(prose, 0, len(prose))
    return [plain(prose[a:b]) for sentence in sentences for a, b in _cut(prose, sentence, grain)]


def _cut(text: str, sentence: Span, grain: str) -> Iterator[Span]:
    start, end = sentence
    if grain == "fine":
        for pause in _PAUSE.finditer(text, start, end):
            yield start, pause.end()
            start = pause.end()
    if start < end:
        yield start, end
