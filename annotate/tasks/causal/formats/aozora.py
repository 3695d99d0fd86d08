"""The parts of an Aozora Bunko file that are no part of the work."""

import re
from collections.abc import Iterable, Iterator

_RULE = re.compile(r"-{10,}\s*\Z")
_LEGEND = re.compile(r"[【《［]テキスト中に現れる記号について")
_COLOPHON = re.compile(r"底本[：:]|［＃本文終わり］")
_CREDIT = re.compile(r"入力[：:]")
_LAST_LINE = re.compile(r"このファイルは、インターネットの図書館")
_LONGEST_PART = 300


def without_legend_and_colophon(lines: Iterable[str]) -> Iterator[str]:
    """Their lines come back blank, so that the others keep their numbers.

    A part is left out only once its end has shown what it is.
    """
    held: list[str] = []
    for line in lines:
        if not held:
            if _LEGEND.match(line) or _COLOPHON.match(line):
                held.append(line)
            else:
                yield line
            continue
        held.append(line)
        if (_RULE if _LEGEND.match(held[0]) else _LAST_LINE).match(line):
            yield from ["\n"] * len(held)
            held = []
        elif len(held) > _LONGEST_PART:
            yield from held
            held = []
    if not (held and _COLOPHON.match(held[0]) and any(map(_CREDIT.match, held[-12:]))):
        yield from held
