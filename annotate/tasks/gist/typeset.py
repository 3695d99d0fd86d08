"""A judgment as paragraphs for the page, and as offsets for its script."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext

from annotate.tasks.gist.models import Judgment
from models_app.gist.reasons import explain
from models_app.gist.reflow import clean, visible_runs
from models_app.gist.text.margins import blank_margins
from models_app.gist.text.markers import PRIVATE_MARKERS
from models_app.gist.text.paragraphs import Paragraph
from models_app.gist.text.parse import Layout, parse
from models_app.problems import spell_out
from models_app.spans import Span

UNSCORED: list[Any] = [0, 0, 0, 0, 0, []]


@dataclass(frozen=True)
class Block:
    role: str
    depth: int
    # A body paragraph's sentences; the one piece of any other.
    pieces: list[str]


def typeset(judgment: Judgment, spans: list[Span], *, scored: bool) -> dict[str, Any]:
    """Scores are sent only if `scored`: a blind page must not hold them even unseen."""
    text = blank_margins(judgment.text)
    layout = _without_blanks(text, parse(judgment.text))
    script: dict[str, Any] = {
        "runs": [visible_runs(text, *sentence) for sentence in layout.sentences],
        "spans": spans,
        "markers": PRIVATE_MARKERS,
    }
    if scored:
        rows = _model_rows(judgment.scores, layout.sentences)
        script["scores"] = [row[2] for row in rows]
        script["votes"] = [row[3:5] for row in rows]
        script["reasons"] = [[spell_out(explain(code), gettext) for code in row[5]] for row in rows]
        script["threshold"] = judgment.threshold
    return {"blocks": [_block(text, one) for one in layout.paragraphs], "script": script}


def _without_blanks(text: str, layout: Layout) -> Layout:
    """A page footer can be all that there is of a sentence or a paragraph."""
    return Layout(
        [
            replace(one, sentences=[at for at in one.sentences if text[slice(*at)].strip()])
            for one in layout.paragraphs
            if text[one.start : one.end].strip()
        ]
    )


def _block(text: str, paragraph: Paragraph) -> Block:
    if paragraph.role == "body":
        pieces = [clean(text, *sentence) for sentence in paragraph.sentences]
    elif paragraph.role == "table":
        indent = len(text[: paragraph.start].rstrip(" \u3000"))
        pieces = [text[indent : paragraph.end]]
    elif paragraph.role == "heading":
        pieces = [clean(text, paragraph.start, paragraph.end)]
    else:
        pieces = [" ".join(text[paragraph.start : paragraph.end].split())]
    return Block(paragraph.role, paragraph.depth, pieces)


def _model_rows(rows: list[list[Any]], sentences: list[Span]) -> list[list[Any]]:
    """By position, since a later splitter may cut sentences elsewhere than the model's did."""
    starts = [row[0] for row in rows]
    middles = [(start + end) // 2 for start, end in sentences]
    found = [(bisect_right(starts, middle) - 1, middle) for middle in middles]
    return [rows[at] if at >= 0 and middle < rows[at][1] else UNSCORED for at, middle in found]
