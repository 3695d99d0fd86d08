"""Who marked what on a row, as Label Studio, doccano or a flat table records it."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from annotate.formats import limits
from annotate.formats.rows import Row, spelling
from annotate.formats.utf16 import from_units
from models_app.problems import Problem, gettext_noop

# doccano's name for the file of a project whose annotators share one set of labels.
EVERYONE = "all"
TYPED = "annotator", "wording", "comment"
LABEL_FIELDS = "label", "labels", "entities", "spans", "choice", "causal"
CONTROL = "control:"
# The name in Label Studio's template for choices.
USUAL_CHOICES = "sentiment"
YES = {"true", "yes", "y", "1"}


class Region(NamedTuple):
    start: int
    end: int
    name: str


@dataclass(frozen=True)
class Mark:
    """One person's choices and regions. With no person, the label is one that was agreed on."""

    annotator: str
    choices: tuple[str, ...] = ()
    regions: tuple[Region, ...] = ()
    wording: str = ""
    comment: str = ""
    unsure: bool = False
    seconds: float = 0


def is_from_a_tool(row: Row) -> bool:
    names = "annotations", "label", "labels", "entities"
    return any(isinstance(row.fields.get(name), list) for name in names)


def with_controls_named(row: Row) -> Row:
    """JSON-MIN and CSV name a column after its control, which may be called anything."""
    if "annotation_id" not in row.fields:
        return row
    fields = {
        CONTROL * (name == USUAL_CHOICES or _holds_regions(value)) + name: value
        for name, value in row.fields.items()
    }
    return replace(row, fields=fields | {"annotator": _person(row.word("annotator"))})


def _holds_regions(value: Any) -> bool:
    if isinstance(value, str):
        return value.lstrip().startswith("[") and '"start"' in value
    return isinstance(value, list) and any(isinstance(x, dict) and "start" in x for x in value)


def marks_on(row: Row, text: str) -> list[Mark]:
    """A model's predictions are no marks, and neither is an item that was skipped."""
    try:
        if isinstance(row.fields.get("annotations"), list):
            return list(_label_studio(row, text))
        return [mark for mark in [_flat(row, text)] if mark.choices or mark.regions]
    except (TypeError, ValueError, LookupError, AttributeError, RecursionError) as error:
        raise Problem(
            gettext_noop(
                "%(place)s: the labels are not laid out as Label Studio, doccano or Riyu "
                "writes them."
            ),
            place=row.place,
        ) from error


def _label_studio(row: Row, text: str) -> Iterator[Mark]:
    for annotation in row.fields["annotations"]:
        if annotation.get("was_cancelled"):
            continue
        values = [one.get("value", {}) for one in annotation["result"]]
        # What Riyu's export adds is named by its labelling configuration.
        named = {one.get("from_name"): one.get("value", {}) for one in annotation["result"]}
        typed = {name: named.get(name, {}).get("text", [""])[0] for name in TYPED}
        person = typed.pop("annotator") or _person(annotation.get("completed_by"))
        fields = {"annotator": person, "seconds": annotation.get("lead_time")} | typed
        mark = replace(
            _remarks(Row(row.place, fields)),
            choices=tuple(_name(one) for value in values for one in value.get("choices", ())),
            regions=tuple(_region(one, text, row.place) for one in values if "start" in one),
        )
        choices = tuple(one for one in mark.choices if one not in ("unsure", "agreed"))
        mark = replace(mark, choices=choices, unsure="unsure" in mark.choices)
        is_truth = annotation.get("ground_truth")
        if not is_truth or "agreed" not in named:
            yield mark
        if is_truth and ("agreed" in named or mark.annotator):
            yield replace(mark, annotator="")


def _person(given: Any) -> str:
    if isinstance(given, dict):
        return given.get("email") or _person(given.get("id"))
    name = str(given or "").removesuffix(".0")
    return f"user-{name}" if name.isdecimal() else name


def _flat(row: Row, text: str) -> Mark:
    """doccano's rows, Label Studio's JSON-MIN and CSV, and Riyu's own."""
    mark = _remarks(row)
    names = [name for name in row.fields if name in LABEL_FIELDS or name.startswith(CONTROL)]
    entries = [entry for name in names for entry in _listed(row.fields.get(name))]
    if "annotator" not in row.fields and is_from_a_tool(row):
        file = PurePosixPath(re.sub(r":[\d#]+\Z", "", row.place).removesuffix(".gz")).stem
        mark = replace(mark, annotator="" if file == EVERYONE else file)
    places = [one for one in entries if isinstance(one, list | dict)]
    return replace(
        mark,
        choices=tuple(_name(one) for one in entries if not isinstance(one, list | dict)),
        regions=tuple(_region(one, text, row.place) for one in places),
    )


def _remarks(row: Row) -> Mark:
    seconds = row.word("seconds") or row.word("lead_time")
    return Mark(
        annotator=row.word("annotator"),
        wording=row.text("wording", required=False),
        comment=row.text("comment", required=False),
        unsure=spelling(row.word("unsure")) in YES,
        seconds=float(seconds) if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", seconds) else 0,
    )


def _listed(value: Any) -> list[Any]:
    """A table's cell holds a list as JSON."""
    if isinstance(value, str):
        value = json.loads(value) if value.lstrip().startswith("[") else value.strip()
    return value if isinstance(value, list) else [] if value in (None, "") else [value]


def _name(written: object) -> str:
    name = spelling(str(written)[: limits.MAX_FIELD_CHARACTERS]).removesuffix(".0").rstrip(".。")
    return name.encode(errors="replace").decode().replace("\0", "")


def _region(given: Any, text: str, place: str) -> Region:
    """doccano counts UTF-16 units. Label Studio and Riyu count code points."""
    match given:
        case [start, end]:
            name, in_units = "", False
        case [start, end, name] | {"start_offset": start, "end_offset": end, "label": name}:
            in_units = True
        case _:
            start, end = given["start"], given["end"]
            name = [*given.get("labels", ()), given.get("label", "")][0]
            in_units = "text" in given and not _reads(text[start:end], given["text"])
    if {type(start), type(end)} != {int}:
        raise TypeError(given)
    first, last = (from_units(text, start), from_units(text, end)) if in_units else (start, end)
    quoted = given.get("text") if isinstance(given, dict) else None
    if first is None or last is None or not 0 <= first < last <= len(text):
        template = gettext_noop("%(place)s: the span %(start)s to %(end)s is outside its text.")
    elif quoted and not _reads(text[first:last], quoted):
        template = gettext_noop(
            "%(place)s: the span %(start)s to %(end)s does not hold the words that it quotes."
        )
    else:
        return Region(first, last, _name(name))
    raise Problem(template, place=place, start=str(start)[:20], end=str(end)[:20])


def _reads(piece: str, quoted: str) -> bool:
    """Label Studio quotes a line break as a backslash and an n."""
    return "".join(piece.replace("\\n", "").split()) == "".join(quoted.replace("\\n", "").split())
