from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest
from rest_framework import serializers

from annotate.formats.answers import FileAnswer
from annotate.formats.marks import Mark
from annotate.models import Item, Membership, Project, Review
from annotate.tasks.base.exporting import Exporting
from annotate.tasks.gist.api import JudgmentFilters
from annotate.tasks.gist.digest.entries import digested_judgments, list_filters
from annotate.tasks.gist.digest.export_digest import export_digest, write_digest_file
from annotate.tasks.gist.formats.export_layout import GistExportLayout
from models_app.gist.reflow import gist_text
from models_app.jobs.perform import Run
from models_app.models import Job


class GistExporting(Exporting):
    batch_size = 20
    related = ("judgment",)
    template = "gist/exports.html"
    document_formats = {"docx": "the digest of gists"}

    def layout(self, project: Project) -> GistExportLayout:
        return GistExportLayout(project.task.labels.values)

    def item_fields(self, item: Item, *, everyone: bool) -> dict[str, Any]:
        judgment = item.judgment
        is_official = not everyone and item.status == Item.Status.OFFICIAL
        return {
            "id": item.document.external_id or judgment.wording_digest,
            "citation": judgment.citation,
            "court": judgment.court,
            "case_type": judgment.case_type,
            "number": judgment.number,
            "date": judgment.date and judgment.date.isoformat(),
            "title": judgment.title,
            "text": judgment.text,
            "official": is_official,
        } | ({"gist": judgment.gist} if is_official else {})

    def confirmed_answer(self, item: Item) -> FileAnswer:
        judgment, edited = item.judgment, item.judgment.final_wording
        spans = [(start, end) for start, end in judgment.spans]
        mark = Mark("", wording=edited.wording if edited else "")
        return FileAnswer(mark, item.label, spans, judgment.gist)

    def answer_wording(self, item: Item, review: Review) -> str:
        if review.decision and review.decision.wording:
            return review.decision.wording
        return gist_text(item.document.text, review.spans) if review.spans else ""

    def page_context(self, member: Membership, request: HttpRequest) -> dict[str, Any]:
        filters = list_filters(request.GET)
        gists = digested_judgments(member, filters).count()
        mask = "mask" in request.GET or request.session.get(f"mask-{member.project_id}", False)
        return {"mask": mask, "filters": filters, "gists": gists}

    def document_options(self) -> dict[str, Any]:
        return {
            "mask": serializers.BooleanField(
                default=False, help_text="Masks the parties in a digest."
            ),
            "filters": JudgmentFilters(required=False, help_text="Which judgments a digest is of."),
        }

    def start_document(self, member: Membership, options: Mapping[str, Any]) -> Job:
        return export_digest(member, urlencode(options.get("filters", {})), mask=options["mask"])

    def write_document(self, run: Run, member: Membership, path: Path) -> None:
        write_digest_file(run, member, path)
