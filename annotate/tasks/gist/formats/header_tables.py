"""A header that a document sets as a table, as one copied from a site does."""

import re

from annotate.tasks.gist.formats.case_numbers import cases_in
from models_app.gist.text.dates import squeeze
from models_app.gist.text.header import LABELS, label_at
from models_app.gist.text.titles import TITLE

_TABLE = re.compile(r"(?:^│.*│\n)+", re.MULTILINE)
_LOOK_AHEAD = 100
_BREAK = r"\s{0,12}+"
_LABEL_OVER_LINES = re.compile(
    rf"^[^\S\n]*+(?:[【\[]{_BREAK})?(?:{'|'.join(map(_BREAK.join, LABELS))})"
    rf"(?:(?:{_BREAK}[】\]：:︰﹕]){{1,2}}|(?=\s))",
    re.MULTILINE,
)


def with_labels_unwrapped(printed: str) -> str:
    """In a PDF, a narrow cell breaks its label over several lines."""
    return _LABEL_OVER_LINES.sub(lambda label: "".join(label[0].splitlines()), printed)


def with_headers_as_lines(text: str) -> str:
    """Every other table stays as it is."""
    return _TABLE.sub(_as_lines, text)


def _as_lines(table: re.Match[str]) -> str:
    rows = [row[1:-1].split("│") for row in table[0].removesuffix("\n").split("\n")]
    if any(len(row) % 2 for row in rows):
        return table[0]
    pairs = [
        (label.strip().rstrip("：:"), value)
        for row in rows
        for label, value in zip(row[::2], row[1::2], strict=True)
    ]
    fields = {_field(label): value for label, value in pairs}
    # A judgment's own tables list other cases, but not with a gist or a text of theirs.
    below = squeeze(table.string[table.end() : table.end() + _LOOK_AHEAD])
    heads_a_text = fields.keys() & {"gist", "text"} or TITLE.match(below)
    if not (heads_a_text and cases_in(squeeze(fields.get("number", "")))):
        return table[0]
    return "".join(
        f"{label}：{_gap(label)}{value}\n" if label else f"{value}\n" for label, value in pairs
    )


def _field(label: str) -> str:
    name, end = label_at(label, 0, len(label)) or ("", 0)
    return name if end == len(label) else ""


def _gap(label: str) -> str:
    return "\n" if _field(label) == "text" else ""
