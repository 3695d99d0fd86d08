from typing import Any

from annotate.models import Item, Project
from annotate.tasks.base.exporting import Exporting
from annotate.tasks.causal.formats.export_layout import CausalExportLayout


class CausalExporting(Exporting):
    related = ("pair",)
    template = "causal/exports.html"

    def layout(self, project: Project) -> CausalExportLayout:
        return CausalExportLayout(project.task.labels.values, project.get_meaning_display().lower())

    def item_fields(self, item: Item, *, everyone: bool) -> dict[str, Any]:
        """The text is the pair's sentence alone."""
        pair = item.pair
        parts = {"cause": pair.cause, "connective": pair.connective, "effect": pair.effect}
        text = pair.wording(pair.sentence)
        spans = {
            name: [len(pair.wording([pair.sentence[0], edge])) for edge in span]
            for name, span in parts.items()
        }
        return {
            "id": pair.key,
            "source": item.document.external_id or pair.key,
            "text": text,
            **{name: text[start:end] for name, (start, end) in spans.items()},
            **{f"{name}_span": span for name, span in spans.items()},
        }
