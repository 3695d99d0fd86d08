import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest
from rest_framework import serializers

from annotate.api.endpoint import Key
from annotate.formats.answers import FileAnswer
from annotate.formats.marks import Mark
from annotate.models import Item, Membership, Project, Review
from annotate.tasks.base.exporting import Exporting
from annotate.tasks.gist.api import JudgmentFilters
from annotate.tasks.gist.digest.entries import filtered_judgments, list_filters
from annotate.tasks.gist.digest.export_digest import DigestRequest, export_digest, write_digest_file
from annotate.tasks.gist.formats.export_layout import GistExportLayout
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.wording.compose import StoredGist, compose
from annotate.tasks.gist.wording.edits import Edits
from annotate.tasks.gist.wording.published import stored_decision, stored_outcome
from models_app.gist.law.cases import as_cited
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
            "number": as_cited(judgment.number),
            "date": judgment.date and judgment.date.isoformat(),
            "title": judgment.title,
            "text": judgment.text,
            "official": is_official,
        } | ({"gist": judgment.gist} if is_official else {})

    def confirmed_answer(self, item: Item) -> FileAnswer:
        judgment = item.judgment
        if not (stored := stored_outcome(judgment)):
            return FileAnswer(Mark(""), item.label)
        gist, given = stored.gist, stored.given
        # Another project would suggest other keywords, so a confirmed gist gives its own.
        edits = replace(
            given.edits, statutes=gist.statutes, keywords=gist.keywords, headline=gist.headline
        )
        if item.status == Item.Status.OFFICIAL:
            return _file_answer(Mark(""), stored)
        # With no edits beside it, an import leaves the highlights unstyled.
        is_plain = not given.wording and gist.text != compose(judgment.text, given).styled
        if is_plain and given.edits == Edits():
            return _file_answer(Mark(""), stored)
        wording = gist.text if is_plain else given.wording
        return _file_answer(Mark("", wording=wording, edits=_as_text(edits)), stored)

    def given_answer(self, item: Item, review: Review, mark: Mark) -> FileAnswer:
        if not (review.decision and (stored := stored_decision(review.decision))):
            return FileAnswer(mark, review.label)
        edits = _as_text(stored.given.edits) if review.decision.details else ""
        return _file_answer(replace(mark, edits=edits), stored)

    def page_context(self, member: Membership, request: HttpRequest) -> dict[str, Any]:
        filters = list_filters(request.GET)
        gists = filtered_judgments(member, filters).count()
        return {"full_texts": "full_texts" in request.GET, "filters": filters, "gists": gists}

    def document_options(self) -> dict[str, Any]:
        return {
            "mask": serializers.BooleanField(
                default=True, help_text="Masks the names in a digest."
            ),
            "full_texts": serializers.BooleanField(
                default=False, help_text="Adds the judgments to a digest."
            ),
            "issue": Key(required=False, help_text="The issue to print, in place of `filters`."),
            "filters": JudgmentFilters(required=False, help_text="Which judgments a digest is of."),
        }

    def start_document(self, member: Membership, options: Mapping[str, Any]) -> Job:
        asked = DigestRequest(
            issue=options.get("issue"),
            filters=urlencode(options.get("filters", {})),
            mask=options["mask"],
            full_texts=options["full_texts"],
        )
        return export_digest(member, asked)

    def write_document(self, run: Run, member: Membership, path: Path) -> None:
        write_digest_file(run, member, path)


def _file_answer(mark: Mark, stored: StoredGist) -> FileAnswer:
    gist = stored.gist
    details = {
        "statutes": gist.statutes,
        "keywords": "、".join(gist.keywords),
        "headline": gist.headline,
        "names": "、".join(gist.mentioned_names),
    }
    return FileAnswer(mark, GistLabel.GIST, stored.given.spans, gist.text, details)


def _as_text(edits: Edits) -> str:
    return json.dumps(edits.as_json(), ensure_ascii=False)
