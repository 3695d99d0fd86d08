"""Counts the paragraphs of an automatic list. Files store no numbers, and judgments cite them."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from annotate.formats.documents.numerals import numeral

LONGEST_MARKER = 100


@dataclass(frozen=True)
class Level:
    # %1 stands for the number of the top level, %2 for the next, and so on.
    pattern: str = ""
    format_name: str = "decimal"
    start: int = 1
    # It starts again after a paragraph of one of this many top levels. By default, of any above.
    restarted_by: int | None = None
    is_all_in_digits: bool = False


class ListCounts:
    def __init__(self) -> None:
        # By depth, which is 0 at the top.
        self.counts: dict[int, int] = {}

    def next_marker(self, depth: int, level_at: Callable[[int], Level], start: int | None) -> str:
        """With `start`, this paragraph takes that number."""
        level, counts = level_at(depth), self.counts
        for deeper in [at for at in counts if at > depth]:
            restarted_by = level_at(deeper).restarted_by
            if restarted_by is None or depth < restarted_by:
                del counts[deeper]
        # A level that is skipped uses up its first number.
        for above in range(depth):
            counts.setdefault(above, level_at(above).start)
        counts[depth] = counts.get(depth, level.start - 1) + 1 if start is None else start

        def written(slot: re.Match[str]) -> str:
            at = int(slot[1]) - 1
            format_name = "decimal" if level.is_all_in_digits else level_at(at).format_name
            return numeral(counts[at], format_name) if at in counts else ""

        return re.sub(r"%(10|\d)", written, level.pattern[:LONGEST_MARKER])[:LONGEST_MARKER]
