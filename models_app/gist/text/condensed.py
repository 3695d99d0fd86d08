"""A text with only some of its characters, and the way back to offsets in the whole."""

import re
import unicodedata
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from models_app.spans import Span

INK = re.compile(r"\S+")
LETTERS = re.compile(r"[^\W_]+")

# Compatibility ideographs and full-width ASCII, each of which folds to one character.
_VARIANTS = re.compile("[\uf900-\ufaff\uff01-\uff5e]")
_ORDINARY = {
    character: unicodedata.normalize("NFKC", character)
    for character in map(chr, [*range(0xF900, 0xFB00), *range(0xFF01, 0xFF5F)])
}


class Condensed:
    """`text` has the runs that `kept` matches, with narrow punctuation and 台 for 臺."""

    def __init__(self, whole: str, kept: re.Pattern[str] = INK) -> None:
        self._whole, self._kept = whole, kept
        joined = "".join(kept.findall(whole)).replace("臺", "台")
        self.text = _VARIANTS.sub(lambda found: _ORDINARY[found[0]], joined)

    def span_in_whole(self, start: int, end: int) -> Span:
        """The span must not be empty."""
        return self._origin(start), self._origin(end - 1) + 1

    def offset_of(self, position: int) -> int:
        """How many characters are kept before this position of the whole."""
        origins, offsets = self._runs
        run = bisect_right(origins, position) - 1
        return min(offsets[run] + position - origins[run], offsets[run + 1]) if run >= 0 else 0

    def _origin(self, offset: int) -> int:
        origins, offsets = self._runs
        run = bisect_right(offsets, offset) - 1
        return origins[run] + offset - offsets[run]

    @cached_property
    def _runs(self) -> tuple[list[int], list[int]]:
        """Where each run starts in the whole, and in `text`."""
        spans = [run.span() for run in self._kept.finditer(self._whole)]
        lengths = (end - start for start, end in spans)
        return [start for start, _ in spans], list(accumulate(lengths, initial=0))
