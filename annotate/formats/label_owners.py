"""Whose each label of a file is: by a column a person, the name above, or the file's name."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from annotate.formats import limits
from annotate.formats.column_replies import ABOVE, FILE, PERSON, owner_of_unnamed
from annotate.formats.label_questions import USUAL_CHOICES
from annotate.formats.label_words import LABEL_FIELDS, PAIR_LABELS, PLAIN_PAIR_LABELS, label_word
from annotate.formats.rows import Columns, Row, field_name, is_known_field
from annotate.formats.tool_rows import (
    CONTROL,
    file_of,
    file_or_sheet,
    in_our_terms,
    is_short_form,
    is_task,
)
from models_app.problems import Problem

# Set on a row that took its annotator from a row above.
FROM_ABOVE = "from_above:"
# As in label_ann, 判定（田中） and rater 2.
_PERSON_HEADER = re.compile(
    r"(?:label|判定|ラベル|標籤)[_\s:：(（]+(?P<name>[^)）]+)[)）]?"
    r"|(?:annotator|rater|coder|担当者|作業者|評定者|標註者)[_\s]*(?:\d{1,2}|[a-z])",
    re.IGNORECASE,
)
# Labels that no annotator gave.
_NO_ANSWER = re.compile(
    r"gold|truth|true|final|agreed|major|consens|pred|model|auto|propos|suggest|gpt|llm|bert"
    r"|weak|silver|orig|正解|最終|合意|確定|予測|モデル|自動|預測|模型|多数"
)
_NO_PERSON = re.compile(
    rf"^#|{_NO_ANSWER.pattern}|type|kind|id$|name|text"
    # One person may have labelled twice.
    r"|回目|初回|再判定|第.[次輪]|before|after|round|[_(（]((修正|討論|議論)?[前後]|old|new)[)）]?$",
    re.IGNORECASE,
)


def with_annotators(rows: Iterable[Row | Problem], columns: Columns) -> Iterator[Row | Problem]:
    """The rows of one file, in Riyu's terms."""
    outcomes = (_translated(row, columns) for row in rows)
    top, fault = _first_rows(outcomes)
    people = _person_columns([row for row in top if isinstance(row, Row)], columns)
    renamed = people | _label_control([row for row in top if isinstance(row, Row)], columns)
    owner = owner_of_unnamed(columns)
    has_labels = people or columns.get("label") or any(one.startswith(PERSON) for one in columns)
    above: dict[str, object] = {}
    for row in chain(top, outcomes):
        if isinstance(row, Problem) or is_task(row):
            yield row
            continue
        if not (owner or has_labels or "annotator" in row.fields):
            yield row
            continue
        fields = {renamed.get(name, name): value for name, value in row.fields.items()}
        if has_labels:
            fields.setdefault("annotator", "")
        sheet, name = file_of(row), fields.get("annotator")
        if name is not None and str(name).strip():
            above[sheet] = name
        elif owner == FILE:
            fields["annotator"] = file_or_sheet(row)
        elif sheet in above and (owner == ABOVE or (not owner and _is_spreadsheet(row))):
            fields |= {"annotator": above[sheet], FROM_ABOVE: True}
        yield replace(row, fields=fields)
    if fault:
        raise fault


def _translated(row: Row | Problem, columns: Columns) -> Row | Problem:
    try:
        return row if isinstance(row, Problem) else in_our_terms(row, columns)
    except Problem as problem:
        return problem


def _first_rows(rows: Iterator[Row | Problem]) -> tuple[list[Row | Problem], Problem | None]:
    """A fault that ends the file must not cost the rows before it."""
    top: list[Row | Problem] = []
    try:
        top.extend(islice(rows, limits.MAX_TITLE_ROWS))
    except Problem as fault:
        return top, fault
    return top, None


def _is_spreadsheet(row: Row) -> bool:
    """There, a merged cell has its value in the first row alone."""
    return row.is_cells and not is_short_form(row) and "evaluation_set" not in row.fields


def _person_columns(rows: list[Row], columns: Columns) -> dict[str, str]:
    """Only what cannot be anything else: ○ and × under any two headers may be two questions."""
    if any(name.startswith(PERSON) for name in columns) or any(
        row.fields.get("annotator") or is_task(row) for row in rows
    ):
        return {}
    chosen = {field_name(column) for column in columns.values()}
    headers = {name: header for row in rows for name, header in row.headers.items()}
    found = {}
    for name, header in headers.items():
        if is_known_field(name) or name in chosen or _NO_PERSON.search(header):
            continue
        words = {label_word(row.fields[name]) for row in rows if _is_filled(row.fields.get(name))}
        named = _PERSON_HEADER.fullmatch(header)
        if words and words <= (PAIR_LABELS if named else PLAIN_PAIR_LABELS).keys():
            found[name] = PERSON + ((named and named["name"]) or header)
    return found if len(set(found.values())) == len(found) > 1 else {}


def _label_control(rows: list[Row], columns: Columns) -> dict[str, str]:
    """Label Studio's short forms name a column after its control, which may be called anything."""
    fields = [
        (name, value) for row in rows if is_short_form(row) for name, value in row.fields.items()
    ]
    words: dict[str, set[str]] = {}
    for name, value in fields:
        if name in LABEL_FIELDS or name == CONTROL + USUAL_CHOICES:
            return {}
        if _is_filled(value) and not is_known_field(name) and not _NO_ANSWER.search(name):
            words.setdefault(name, set()).add(label_word(value))
    found = [name for name, used in words.items() if used <= PLAIN_PAIR_LABELS.keys()]
    return {found[0]: CONTROL + found[0]} if len(found) == 1 and "label" not in columns else {}


def _is_filled(value: object) -> bool:
    return value is not None and bool(str(value).strip())
