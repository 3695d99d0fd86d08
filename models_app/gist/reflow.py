"""Text as it reads, without hard wraps and layout spaces. The stored text never changes."""

import re
from collections.abc import Iterable, Sequence

from models_app.gist.text.margins import blank_margins
from models_app.gist.text.parse import parse
from models_app.spans import Span, merge

_WORD = re.compile(r"\S+")
_SPACE = re.compile(r"\s")
_LETTER = "A-Za-zÀ-ÖØ-öø-ɏ"
# The two characters either side of a gap that is kept. A wrap between digits cuts a number.
_KEPT_IN_LINE = re.compile(f"[{_LETTER}0-9,.;:!?&§)\"'][{_LETTER}0-9&§(\"']")
_KEPT_AT_WRAP = re.compile(f"[{_LETTER},.;:!?&][{_LETTER}&]")


def visible_runs(text: str, start: int, end: int) -> list[Span]:
    """The pieces that remain. A space between Latin words is a run of its own."""
    runs: list[Span] = []
    for word in _WORD.finditer(text, start, end):
        if runs:
            gap = runs[-1][1]
            wrapped = not {"\r", "\n"}.isdisjoint(text[gap : word.start()])
            kept = _KEPT_AT_WRAP if wrapped else _KEPT_IN_LINE
            if kept.match(text[gap - 1] + text[word.start()]):
                runs.append((gap, gap + 1))
        runs.append(word.span())
    return runs


def clean(text: str, start: int, end: int) -> str:
    """One character for each code point of the visible runs."""
    return _SPACE.sub(" ", "".join(text[a:b] for a, b in visible_runs(text, start, end)))


def gist_text(text: str, spans: Iterable[Sequence[int]]) -> str:
    """The chosen text, with a new line for each separate passage and each paragraph."""
    paragraphs, text = parse(text).paragraphs, blank_margins(text)
    pieces = (
        clean(text, max(start, paragraph.start), min(end, paragraph.end))
        for start, end in merge(text, spans)
        for paragraph in paragraphs
        if paragraph.start < end and start < paragraph.end
    )
    return "\n".join(filter(None, pieces))
