from typing import Any

from annotate.formats.answers import FileAnswer
from annotate.formats.exports.layout import ExportLayout
from annotate.formats.utf16 import to_units

_DESCRIPTION = (
    "Taiwanese judgments, with the passages that make up each one's gist (裁判要旨). `spans` are "
    "code-point offsets into `text`, except in doccano's format, which counts UTF-16 units. Where "
    "`official` is true, the gist is the court's own and its spans were found automatically. "
    "Agreement is measured over sentences.\n\n"
    "**The texts and gists are not masked, and may name people.**"
)
DETAILS = "statutes", "keywords", "headline", "names"
_CONTROLS = """\
  <Labels name="spans" toName="text"><Label value="gist"/></Labels>
  <View style="white-space: pre-wrap"><Text name="text" value="$text"/></View>
  <Choices name="label" toName="text"><Choice value="no_gist"/></Choices>
  <TextArea name="wording" toName="text" placeholder="Final wording"/>
  <View style="display: none"><TextArea name="edits" toName="text"/></View>
"""


class GistExportLayout(ExportLayout):
    language = "zh"
    unit = "sentence"

    def description(self) -> str:
        return _DESCRIPTION

    def label_fields(self, answer: FileAnswer) -> dict[str, Any]:
        return {"label": answer.label, "spans": answer.spans, "gist": answer.reads} | {
            name: answer.details.get(name, "") for name in DETAILS
        }

    def doccano_fields(self, text: str, answer: FileAnswer) -> dict[str, Any]:
        spans = [
            [to_units(text, start), to_units(text, end), "gist"] for start, end in answer.spans
        ]
        # To doccano, no spans means not yet labelled.
        return {"label": spans, "choice": answer.label}

    def remarks(self, answer: FileAnswer) -> dict[str, Any]:
        return {"wording": answer.mark.wording, "edits": answer.mark.edits} | super().remarks(
            answer
        )

    def label_studio_controls(self) -> str:
        return _CONTROLS

    def label_studio_labels(self, text: str, answer: FileAnswer) -> list[tuple[str, str, Any]]:
        regions = [
            {"start": start, "end": end, "text": text[start:end], "labels": ["gist"]}
            for start, end in answer.spans
        ]
        marked = [("spans", "labels", region) for region in regions]
        return marked or super().label_studio_labels(text, answer)
