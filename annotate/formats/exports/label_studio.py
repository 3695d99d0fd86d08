"""Tasks for Label Studio, with the labelling configuration that their names belong to."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from annotate.formats.answers import FileAnswer
from annotate.formats.exports.entries import ExportEntry
from annotate.formats.exports.flat import json_line
from annotate.formats.exports.layout import ExportLayout
from annotate.formats.tool_rows import LABELLED_BY

# The control that holds each remark.
TYPED = {"annotator": LABELLED_BY, "wording": "wording", "edits": "edits", "comment": "comment"}
_REMARK_CONTROLS = """\
  <Choices name="unsure" toName="text"><Choice value="unsure"/></Choices>
  <TextArea name="comment" toName="text" placeholder="Comment"/>
  <View style="display: none">
    <TextArea name="labelled_by" toName="text"/>
    <Choices name="agreed" toName="text"><Choice value="agreed"/></Choices>
  </View>
"""


def write_label_studio(entries: Iterable[ExportEntry], layout: ExportLayout, folder: Path) -> None:
    with (folder / "tasks.json").open("w", encoding="utf-8", newline="") as file:
        file.write("[\n")
        for number, entry in enumerate(entries):
            annotations = [_annotation(entry, layout, answer) for answer in entry.answers]
            data = entry.about | {"source_id": entry.about["id"]}
            task = {"data": data, "annotations": annotations, "predictions": []}
            file.write("," * bool(number) + json_line(task))
        file.write("]\n")
    configuration = f"<View>\n{layout.label_studio_controls()}{_REMARK_CONTROLS}</View>\n"
    (folder / "labeling_config.xml").write_text(configuration, encoding="utf-8")


def _annotation(entry: ExportEntry, layout: ExportLayout, answer: FileAnswer) -> dict[str, Any]:
    """Label Studio refuses a `completed_by` that it has no account for, so a result names them."""
    result = [
        {"id": f"r{number}", "from_name": name, "to_name": "text", "type": type_, "value": value}
        for number, (name, type_, value) in enumerate(_results(entry, layout, answer))
    ]
    mark = answer.mark
    return {
        "result": result,
        "was_cancelled": False,
        "ground_truth": not mark.annotator,
        "lead_time": mark.seconds or None,
    }


def _results(
    entry: ExportEntry, layout: ExportLayout, answer: FileAnswer
) -> Iterator[tuple[str, str, dict[str, Any]]]:
    yield from layout.label_studio_labels(entry.about["text"], answer)
    for name, ticked in (("unsure", answer.mark.unsure), ("agreed", not answer.mark.annotator)):
        if ticked:
            yield name, "choices", {"choices": [name]}
    for name, typed in layout.remarks(answer).items():
        if name in TYPED and typed:
            yield TYPED[name], "textarea", {"text": [typed]}
