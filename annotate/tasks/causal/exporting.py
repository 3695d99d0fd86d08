from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from annotate.formats.answers import FileAnswer
from annotate.formats.marks import Mark
from annotate.models import Item, Membership, Project, Review
from annotate.tasks.base.exporting import Exporting
from annotate.tasks.causal.formats.export_layout import CausalExportLayout
from annotate.tasks.causal.reasons import commonest_reason, reason_of
from annotate.tasks.causal.results.request_results import FORMAT, request_results
from models_app.jobs.perform import Run
from models_app.models import Job

if TYPE_CHECKING:
    from rest_framework.serializers import Field


class CausalExporting(Exporting):
    related = ("pair",)
    template = "causal/exports.html"
    admin_formats = (FORMAT,)
    document_formats = {FORMAT: "the results of a causal bootstrap or evaluation set, for a paper"}

    def layout(self, project: Project) -> CausalExportLayout:
        return CausalExportLayout(project.task.labels.values, project.get_meaning_display().lower())

    def item_fields(self, item: Item, *, everyone: bool) -> dict[str, Any]:
        """The text is the pair's sentence alone."""
        pair = item.pair
        parts = {"cause": pair.cause, "connective": pair.connective, "effect": pair.effect}
        sentence = pair.plain_sentence
        text = sentence.text
        spans = {name: list(map(sentence.offset, span)) for name, span in parts.items()}
        return {
            "id": pair.key,
            "source": item.document.external_id or pair.key,
            "text": text,
            **{name: text[start:end] for name, (start, end) in spans.items()},
            **{f"{name}_span": span for name, span in spans.items()},
        }

    def confirmed_answer(self, item: Item) -> FileAnswer:
        # An export has read the answers already.
        answers = item.given if hasattr(item, "given") else item.reviews.answered()
        return FileAnswer(Mark(""), item.label, details={"reason": commonest_reason(item, answers)})

    def given_answer(self, item: Item, review: Review, mark: Mark) -> FileAnswer:
        return FileAnswer(mark, review.label, details={"reason": reason_of(review.decision)})

    def document_options(self) -> "dict[str, Field[Any, Any, Any, Any]]":
        from rest_framework import serializers

        return {
            name: serializers.IntegerField(
                required=False,
                min_value=1,
                max_value=2**31 - 1,
                help_text="With `results`: its number.",
            )
            for name in ("bootstrap", "evaluation_set")
        }

    def start_document(self, member: Membership, options: Mapping[str, Any]) -> Job:
        asked = {name: options.get(name) for name in self.document_options()}
        return request_results(member, **asked)

    def write_document(self, run: Run, member: Membership, path: Path) -> None:
        from annotate.tasks.causal.results.write_results import write_results

        write_results(run, member, path)
