"""Tasks for Label Studio, with the labelling configuration that their names belong to."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from annotate.formats.answers import Answer
from annotate.formats.exports.entries import Entry, remarks
from annotate.formats.exports.flat import json_line
from annotate.formats.tool_rows import LABELLED_BY

# No control has the name of a field, or JSON-MIN would write one over the other.
TYPED = {"annotator": LABELLED_BY, "wording": "wording", "comment": "comment"}
_GIST = """\
  <Labels name="spans" toName="text"><Label value="gist"/></Labels>
  <View style="white-space: pre-wrap"><Text name="text" value="$text"/></View>
  <Choices name="label" toName="text"><Choice value="no_gist"/></Choices>
  <TextArea name="wording" toName="text" placeholder="Final wording"/>
"""
_PAIR = """\
  <Header value="$cause"/>
  <Header value="$effect"/>
  <Text name="text" value="$text"/>
  <Choices name="label" toName="text" required="true">
    <Choice value="causal"/><Choice value="not_causal"/><Choice value="bad_split"/>
  </Choices>
"""
_EITHER = """\
  <Choices name="unsure" toName="text"><Choice value="unsure"/></Choices>
  <TextArea name="comment" toName="text" placeholder="Comment"/>
  <View style="display: none">
    <TextArea name="labelled_by" toName="text"/>
    <Choices name="agreed" toName="text"><Choice value="agreed"/></Choices>
  </View>
"""


def write_label_studio(entries: Iterable[Entry], folder: Path) -> None:
    is_gist = False
    with (folder / "tasks.json").open("w", encoding="utf-8", newline="") as file:
        file.write("[\n")
        for number, entry in enumerate(entries):
            is_gist = entry.is_gist
            annotations = [_annotation(entry, answer) for answer in entry.answers]
            data = entry.about | {"source_id": entry.about["id"]}
            task = {"data": data, "annotations": annotations, "predictions": []}
            file.write("," * bool(number) + json_line(task))
        file.write("]\n")
    configuration = f"<View>\n{_GIST if is_gist else _PAIR}{_EITHER}</View>\n"
    (folder / "labeling_config.xml").write_text(configuration, encoding="utf-8")


def _annotation(entry: Entry, answer: Answer) -> dict[str, Any]:
    """Label Studio refuses a `completed_by` that it has no account for, so a result names them."""
    result = [
        {"id": f"r{number}", "from_name": name, "to_name": "text", "type": kind, "value": value}
        for number, (name, kind, value) in enumerate(_results(entry, answer))
    ]
    mark = answer.mark
    return {
        "result": result,
        "was_cancelled": False,
        "ground_truth": not mark.annotator,
        "lead_time": mark.seconds or None,
    }


def _results(entry: Entry, answer: Answer) -> Iterator[tuple[str, str, dict[str, Any]]]:
    for start, end in answer.spans:
        quoted = entry.about["text"][start:end]
        yield "spans", "labels", {"start": start, "end": end, "text": quoted, "labels": ["gist"]}
    if not answer.spans:
        yield "label", "choices", {"choices": [answer.label]}
    for name, ticked in (("unsure", answer.mark.unsure), ("agreed", not answer.mark.annotator)):
        if ticked:
            yield name, "choices", {"choices": [name]}
    for name, typed in remarks(entry, answer).items():
        if name in TYPED and typed:
            yield TYPED[name], "textarea", {"text": [typed]}
