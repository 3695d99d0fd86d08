"""A labelled gist that stands below its judgment, and not in a header."""

import re

from models_app.gist.text.dates import squeeze
from models_app.gist.text.header import label_at, labelled_values
from models_app.gist.text.lines import INKED_LINE
from models_app.gist.text.parts import JudgmentPart

_GIST_WORD = re.compile(r"要\s*旨")
_LAST_WORDS = re.compile(r"如\s*主\s*文\s*。")
_CASE_NUMBER = re.compile("字第?[^,。]{1,12}號")
_NONE = 0, ""


def gist_below(text: str, parts: list[JudgmentPart]) -> tuple[int, str]:
    """Where its label starts, and the gist, which is empty if there is none."""
    end = next((part.start for part in parts if part.role == "closing"), None)
    if end is None:
        end = max((words.end() for words in _LAST_WORDS.finditer(text)), default=len(text))
    if not _GIST_WORD.search(text, end):
        return _NONE
    rows = INKED_LINE.finditer(text, end)
    labels = [row.start() for row in rows if (label_at(text, *row.span()) or _NONE)[0] == "gist"]
    if not labels:
        return _NONE
    start = labels[0]
    appendices = [one.start for one in parts if one.section == "appendix" and one.start <= start]
    # An appendix may set out the gists of other cases.
    if appendices and (len(labels) > 1 or _introduces_a_case(text[appendices[-1] : start])):
        return _NONE
    stop = next((part.start for part in parts if part.start > start), len(text))
    gist = labelled_values(text[start:stop])[0].get("gist", "")
    return (start, gist) if "。" in gist else _NONE


def _introduces_a_case(appendix: str) -> bool:
    """It has no text of its own so far, or has just named a case."""
    last_lines = "".join(INKED_LINE.findall(appendix)[-5:])
    return not last_lines or bool(_CASE_NUMBER.search(squeeze(last_lines)))
