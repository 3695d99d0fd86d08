"""Who marked what on a row, as Label Studio, doccano or a flat table records it."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from annotate.formats.column_replies import PERSON
from annotate.formats.label_questions import CHOSEN_QUESTION, label_answers
from annotate.formats.label_words import CLAUSE_NAMES, LABEL_FIELDS, label_word
from annotate.formats.prodigy_rows import ANSWERED
from annotate.formats.rows import Row, require_storable, spelling
from annotate.formats.tool_rows import CONTROL, LABELLED_BY, account_name, is_task
from annotate.formats.utf16 import from_units
from models_app.problems import Problem, gettext_noop

# The controls of Riyu's labelling configuration that hold no label. Its first exports had the name
# under `annotator`.
REMARKS = LABELLED_BY, "annotator", "wording", "edits", "comment", "unsure", "agreed"
YES = {"true", "yes", "y", "1"}
# A label that is a sentence is a gist, written out.
_SENTENCE = re.compile(r".{10}[，。；]", re.S)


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
    # In Riyu's own exports, JSON: what the person changed in the details suggested for the answer.
    edits: str = ""
    # The questions that `choices` answers, if there are several.
    questions: tuple[str, ...] = ()


def marks_on(row: Row, text: str) -> list[Mark]:
    """A model's predictions are no marks, and neither is an item that was skipped."""
    try:
        if is_task(row):
            return list(_label_studio(row, text))
        marks = [_flat(row, text), *_by_column(row, text)]
        if row.fields.get(ANSWERED):
            return marks
        return [mark for mark in marks if mark.choices or mark.regions or mark.wording]
    except (TypeError, ValueError, LookupError, AttributeError, RecursionError) as error:
        raise Problem(
            gettext_noop(
                "%(place)s: the labels are not laid out as Label Studio, doccano or Riyu "
                "writes them."
            ),
            place=row.place,
        ) from error


def require_one_question(mark: Mark, place: str) -> None:
    if mark.questions:
        raise Problem(
            gettext_noop(
                '%(place)s: which of the questions %(names)s is the label? Rename it "label", '
                "or choose it as the label column by API or command."
            ),
            place=place,
            names=", ".join(map(label_word, mark.questions[:5])),
        )


def _label_studio(row: Row, text: str) -> Iterator[Mark]:
    for annotation in row.fields["annotations"]:
        if annotation.get("was_cancelled"):
            continue
        results = annotation["result"]
        # What Riyu's export adds is named by its labelling configuration.
        named = {one.get("from_name"): one.get("value", {}) for one in results}
        typed = {name: "\n".join(named.get(name, {}).get("text", ())) for name in REMARKS}
        person = typed[LABELLED_BY] or typed["annotator"]
        fields: dict[str, Any] = typed | {
            "annotator": person or account_name(annotation.get("completed_by"))
        }
        fields |= {"seconds": annotation.get("lead_time"), "unsure": "unsure" in named}
        labels = [one for one in results if one.get("from_name") not in REMARKS]
        mark = _with_results(_remarks(Row(row.place, fields)), labels, text, row)
        is_truth = annotation.get("ground_truth")
        if not is_truth or "agreed" not in named:
            yield mark
        if is_truth and ("agreed" in named or mark.annotator):
            yield replace(mark, annotator="")


def _with_results(mark: Mark, results: list[dict[str, Any]], text: str, row: Row) -> Mark:
    place = row.place
    values = [one.get("value", {}) for one in results]
    regions = [
        (one.get("id"), _region(one["value"], text, place))
        for one in results
        if "start" in one.get("value", {}) and "choices" not in one["value"]
    ]
    links = [
        (one["to_id"], one["from_id"], one.get("labels") or ())
        if one.get("direction") == "left"
        else (one["from_id"], one["to_id"], one.get("labels") or ())
        for one in results
        if one.get("type") == "relation"
    ]
    if not regions and not mark.wording:
        written = (one["text"] for one in values if isinstance(one.get("text"), list))
        mark = replace(mark, wording=_storable("\n".join(next(written, ())), place))
    asked = label_answers(results, row.fields.get(CHOSEN_QUESTION, ""))
    choices = [word for words in asked.values() for word in words]
    mark = replace(mark, questions=tuple(asked) if len(asked) > 1 else ())
    is_unsure = mark.unsure or "unsure" in choices
    # Whoever answers only about something else has not said that there is nothing to mark.
    if not (choices or regions or mark.wording) and any("choices" in one for one in values):
        return replace(mark, choices=("skipped",))
    mark = replace(mark, choices=tuple(one for one in choices if one != "unsure"), unsure=is_unsure)
    return _with_regions(mark, regions, links)


def _with_regions(
    mark: Mark, regions: list[tuple[Any, Region]], links: list[tuple[Any, Any, Any]]
) -> Mark:
    """A relation's label is a choice. If its ends are not named, it runs from cause to effect."""
    if len(links) == 1 and not any(one.name in CLAUSE_NAMES for _, one in regions):
        ends = {links[0][0]: "cause", links[0][1]: "effect"}
        regions = [(key, one._replace(name=ends.get(key, one.name))) for key, one in regions]
    labels = tuple(label_word(label) for *_, labels in links for label in labels)
    return replace(mark, choices=mark.choices + labels, regions=tuple(one for _, one in regions))


def _flat(row: Row, text: str) -> Mark:
    """doccano's rows, Label Studio's JSON-MIN and CSV, Prodigy's rows, and Riyu's own."""
    names = [name for name in row.fields if name in LABEL_FIELDS or name.startswith(CONTROL)]
    entries = [entry for name in names for entry in _listed(row.fields.get(name))]
    return _with_entries(_remarks(row), entries, _listed(row.fields.get("relations")), text, row)


def _by_column(row: Row, text: str) -> Iterator[Mark]:
    for name, value in row.fields.items():
        if name.startswith(PERSON):
            person = row.checked_word("annotator", name.removeprefix(PERSON))
            yield _with_entries(Mark(person), _listed(value), [], text, row)


def _with_entries(mark: Mark, entries: list[Any], links: list[Any], text: str, row: Row) -> Mark:
    words = [one for one in entries if not isinstance(one, list | dict)]
    if sentences := [one for one in words if isinstance(one, str) and _SENTENCE.search(one)]:
        mark = replace(mark, wording=_storable("\n".join(sentences), row.place))
    regions = [
        (one.get("id") if isinstance(one, dict) else None, _region(one, text, row.place))
        for one in entries
        if isinstance(one, list | dict)
    ]
    # doccano's relations have a type, and Prodigy's a label.
    ends = [
        (one.get("from_id", ()), one.get("to_id", ()), [one.get("type") or one["label"]])
        for one in links
    ]
    return _with_regions(replace(mark, choices=tuple(map(label_word, words))), regions, ends)


def _storable(text: str, place: str) -> str:
    require_storable(text, place)
    return text


def _remarks(row: Row) -> Mark:
    seconds = row.word("seconds") or row.word("lead_time")
    return Mark(
        annotator=row.word("annotator"),
        wording=row.text("wording", required=False),
        edits=row.text("edits", required=False),
        comment=row.text("comment", required=False),
        unsure=spelling(row.word("unsure")) in YES,
        seconds=float(seconds) if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", seconds) else 0,
    )


def _listed(value: Any) -> list[Any]:
    """A table's cell holds a list as JSON."""
    if isinstance(value, str):
        value = json.loads(value) if value.lstrip().startswith(("[", '{"')) else value.strip()
    if isinstance(value, dict) and "choices" in value:
        return list(value["choices"])
    if isinstance(value, dict) and all(isinstance(one, int | float) for one in value.values()):
        # As spaCy writes `cats`: every label, with 1 or 0.
        chosen = [name for name, weight in value.items() if weight == 1]
        is_denied = any(label_word(name) == "causal" and not value[name] for name in value)
        return [value] if "start" in value else chosen or ["not_causal"] * is_denied
    return value if isinstance(value, list) else [] if value in (None, "") else [value]


def _region(given: Any, text: str, place: str) -> Region:
    """doccano counts UTF-16 units. Label Studio and Riyu count code points."""
    match given:
        case [start, end]:
            name, in_units = "", False
        case [start, end, name] | {"start_offset": start, "end_offset": end, "label": name}:
            in_units = True
        case _:
            start, end = _whole(given["start"]), _whole(given["end"])
            name = [*given.get("labels", ()), given.get("label", "")][0]
            in_units = "text" in given and not _reads(text[start:end], given["text"])
    start, end = _whole(start), _whole(end)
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
        return Region(first, last, label_word(name))
    raise Problem(template, place=place, start=str(start)[:20], end=str(end)[:20])


def _whole(offset: Any) -> Any:
    """pandas and spreadsheets may have made 12 into 12.0 or "12"."""
    found = re.fullmatch(r"([0-9]{1,9})(\.0+)?", str(offset)[:20])
    return int(found[1]) if found else offset


def _reads(piece: str, quoted: str) -> bool:
    """Label Studio quotes a line break as a backslash and an n."""
    return "".join(piece.replace("\\n", "").split()) == "".join(quoted.replace("\\n", "").split())
