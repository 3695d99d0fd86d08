from collections.abc import Sequence
from typing import Any

from annotate.formats.answers import FileAnswer
from annotate.formats.exports.layout import ExportLayout
from annotate.tasks.causal.formats.answers import REASON_FIELD

_DESCRIPTION = (
    "Pairs of Japanese clauses, labelled `causal`, `not_causal` or `bad_split`. The spans are "
    "code-point offsets into `text`. `bad_split` counts as missing in the agreement."
)


class CausalExportLayout(ExportLayout):
    language = "ja"
    unit = "pair"

    def __init__(self, labels: Sequence[str], meaning: str) -> None:
        super().__init__(labels)
        self.meaning = meaning

    def description(self) -> str:
        return f"{_DESCRIPTION}\n\nCausal means: {self.meaning}."

    def label_fields(self, answer: FileAnswer) -> dict[str, Any]:
        return super().label_fields(answer) | {REASON_FIELD: answer.details.get("reason", "")}

    def label_studio_controls(self) -> str:
        clauses = '  <Header value="$cause"/>\n  <Header value="$effect"/>\n'
        return clauses + super().label_studio_controls()
