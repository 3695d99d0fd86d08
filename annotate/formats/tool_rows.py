"""Rows of Label Studio's short forms, doccano and Prodigy, put into Riyu's own terms.

Both Label Studio and doccano keep a row's unknown fields, and write them out again beside their
own. So a field that says `annotator` need not say who gave the label next to it.
"""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from annotate.formats.label_questions import CHOSEN_QUESTION, USUAL_CHOICES
from annotate.formats.label_words import label_word
from annotate.formats.prodigy_rows import from_prodigy, is_from_prodigy
from annotate.formats.rows import Columns, Row, spelling
from annotate.formats.sources import Source

# doccano's name for the file of a project whose annotators share one set of labels.
EVERYONE = "all"
# Before the name of a Label Studio control that holds labels.
CONTROL = "control:"
# The hidden control of Riyu's export. Label Studio's short forms overwrite one named `annotator`.
LABELLED_BY = "labelled_by"
# Where a doccano row keeps the name that it was uploaded with.
UPLOADED_AS = "uploaded_as:"
# What Riyu's export says of one answer, and doccano hands on to every member.
OF_ONE_ANSWER = {"annotator", "choice", "wording", "edits", "comment", "unsure", "seconds"}
_LISTS = "label", "labels", "entities", "cats"
_UNNAMED_SHEET = re.compile(r"(sheet|シート|工作表) ?\d*", re.IGNORECASE)
_FASTTEXT_LINE = re.compile(r"((?:__label__\S+ ?)*?) (?!__label__)(.*?) (__comment__.*)?", re.S)
_FASTTEXT_START = re.compile(r'\A(?:"? [^\n]* "?\r?\n)*+(?:"?__label__|\Z)')


def in_our_terms(row: Row, columns: Columns) -> Row:
    if is_task(row):
        return _with(row, **{CHOSEN_QUESTION: columns.get("label", "")})
    if is_short_form(row):
        return _from_short_form(row)
    if is_from_doccano(row):
        return _from_doccano(row, keep_name=bool(columns.get("annotator")))
    if is_from_prodigy(row):
        return from_prodigy(row, file_or_sheet(row))
    if "annotator" not in row.fields and _has_lists(row):
        return _with(row, annotator=_member(row))
    return row


def is_task(row: Row) -> bool:
    """Of Label Studio's full JSON."""
    return isinstance(row.fields.get("annotations"), list)


def is_short_form(row: Row) -> bool:
    """Label Studio's JSON-MIN, CSV or TSV."""
    return "annotation_id" in row.fields


def is_from_doccano(row: Row) -> bool:
    """It gives every row `id`, `text` and `Comments`. Up to 1.6, it called the text `data`."""
    if row.is_cells and row.headers.get("text") == "data":
        return "annotator" not in row.fields
    if row.headers.get("comments") not in ("Comments", "COMMENTS") or is_short_form(row):
        return False
    # A spreadsheet with such headers and a column of names is taken at its word.
    is_listed = isinstance(row.fields.get("comments"), list)
    is_sure = is_listed or "evaluation_set" in row.fields or ".zip/" in row.place.lower()
    return row.headers.keys() >= {"id", "text"} and (is_sure or "annotator" not in row.fields)


def holds_regions(value: Any) -> bool:
    if isinstance(value, str):
        return value.lstrip().startswith("[") and '"start"' in value
    return isinstance(value, list) and any(isinstance(x, dict) and "start" in x for x in value)


def account_name(given: Any) -> str:
    """Of a Label Studio user."""
    if isinstance(given, dict):
        return given.get("email") or account_name(given.get("id"))
    name = str(given or "").removesuffix(".0")
    return f"user-{name}" if name.isdecimal() else name


def file_of(row: Row) -> str:
    """With its sheet, if it is a workbook."""
    return row.place.rpartition(":")[0] or row.place


def file_or_sheet(row: Row) -> str:
    """The name alone, as it may be a person's."""
    sheet = re.search(r"\[([^\[\]]+)\]\Z", name := file_of(row))
    if sheet and not _UNNAMED_SHEET.fullmatch(sheet[1]):
        return sheet[1]
    unpacked = name.removesuffix(".gz").removesuffix(".bz2")
    return PurePosixPath(name[: sheet.start()] if sheet else unpacked).stem


def is_fasttext(source: Source) -> bool:
    """doccano's: a line with no label starts and ends with a space."""
    is_plain = source.name.lower().endswith(".txt") and source.is_text
    return is_plain and bool(_FASTTEXT_START.match(source.opening))


def fasttext_rows(source: Source) -> Iterator[Row]:
    reader = csv.reader(source.lines())
    for line in filter(None, map(",".join, reader)):
        found = _FASTTEXT_LINE.fullmatch(line) or _FASTTEXT_LINE.fullmatch(f"{line} ")
        labels, text = (found[1], found[2]) if found else ("", line)
        fields = {"text": text, "label": labels.replace("__label__", "").split()}
        yield Row(f"{source.name}:{reader.line_num}", fields)


def _with(row: Row, **fields: Any) -> Row:
    return replace(row, fields=row.fields | fields)


def _has_lists(row: Row) -> bool:
    return any(isinstance(row.fields.get(name), list) for name in _LISTS)


def _member(row: Row) -> str:
    return "" if (name := file_or_sheet(row)) == EVERYONE else name


def _from_short_form(row: Row) -> Row:
    """A column is named after its control, which may be called anything."""
    fields = {
        CONTROL * (name == USUAL_CHOICES or holds_regions(value)) + name: value
        for name, value in row.fields.items()
    }
    # Where a control has the name of a field of the task, CSV renames the field.
    renamed = {name[6:]: value for name, value in fields.items() if name.startswith("_data_")}
    fields = {name: value for name, value in fields.items() if not name.startswith("_data_")}
    fields |= {name: value for name, value in renamed.items() if name in ("text", "gist")}
    fields["unsure"] = label_word(fields.get("unsure")) in ("unsure", "true", "yes", "1")
    person = row.word(LABELLED_BY) or account_name(row.word("annotator"))
    return replace(row, fields=fields | {"annotator": "" if row.word("agreed") else person})


def _from_doccano(row: Row, *, keep_name: bool) -> Row:
    member, uploaded_as = _member(row), row.word("annotator")
    fields = dict(row.fields)
    if isinstance(label := fields.get("label"), str) and "#" in label.lstrip("#"):
        fields["label"] = label.split("#")
    if member and not keep_name and spelling(member) != spelling(uploaded_as):
        fields = {name: value for name, value in fields.items() if name not in OF_ONE_ANSWER}
        fields |= {"annotator": member, UPLOADED_AS: uploaded_as}
    if comments := _comments(fields.get("comments")):
        fields["comment"] = comments
    return replace(row, fields={"annotator": ""} | fields)


def _comments(given: Any) -> str:
    listed = given if isinstance(given, list) else [given]
    texts = (one.get("comment") if isinstance(one, dict) else one for one in listed)
    return "\n".join(one for one in texts if one and isinstance(one, str))
