"""Imports, exports, and the jobs that carry them out."""

from typing import Any

from django.core.files.base import ContentFile
from django.db.models import Q, QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.actions.cancel_job import request_cancellation
from annotate.actions.files import export_files
from annotate.actions.files.export_files import FORMATS, SCOPES
from annotate.actions.files.undo_import import undo_import
from annotate.actions.files.upload_files import require_importer, upload_files
from annotate.actions.refusals import Refusal
from annotate.api.endpoint import Endpoint, ExtendedShape, Shape
from annotate.api.guards import BoundedJson
from annotate.formats.column_replies import UNNAMED_CHOICES, with_replies
from annotate.formats.exports.flat import json_line
from annotate.models import Membership
from annotate.tasks.base.registry import all_tasks
from models_app.models import Job
from models_app.problems import spell_out


class JobState(serializers.ModelSerializer):
    results = serializers.SerializerMethodField()
    problems = serializers.SerializerMethodField()

    class Meta:
        model = Job
        fields = [
            "id",
            "task",
            "status",
            "progress",
            "results",
            "problems",
            "created_at",
            "undone_at",
        ]

    def get_results(self, job: Job) -> list[str]:
        return [spell_out(note, _) for note in job.results]

    def get_problems(self, job: Job) -> list[str]:
        return [spell_out(note, _) for note in job.problems]


class JobFilters(Shape):
    status = serializers.ChoiceField(Job.Status.choices, required=False)
    task = serializers.ChoiceField(Job.Task.choices, required=False)


class Import(ExtendedShape):
    task_fields = ("selection_fields",)

    files = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True),
        default=list,
        help_text="As multipart/form-data: whatever the upload page reads.",
    )
    rows = serializers.ListField(
        child=serializers.DictField(), default=list, help_text="As JSON: the lines of a file."
    )
    columns = serializers.JSONField(
        default=dict, help_text='Which column holds which field, as in {"text": "Body"}.'
    )
    people = serializers.ListField(
        child=serializers.CharField(max_length=200),
        default=list,
        help_text="Columns that each hold one person's labels, under that person's name.",
    )
    ignore = serializers.ListField(
        child=serializers.CharField(max_length=200), default=list, help_text="Columns to leave out."
    )
    unnamed = serializers.ChoiceField(
        UNNAMED_CHOICES,
        required=False,
        help_text="Whose a label with no name is: the person's named above it, the person's whom "
        "its file or sheet is named after, or nobody's, as an agreed label is.",
    )
    as_evaluation_set = serializers.BooleanField(
        default=False, help_text="For admins: the labelled rows become one evaluation set."
    )

    def validate_columns(self, chosen: Any) -> dict[str, str]:
        column = serializers.CharField(max_length=200, allow_blank=True)
        checked = serializers.DictField(child=column).run_validation(chosen)
        return {column.run_validation(name): value for name, value in checked.items()}


class Export(Shape):
    def get_fields(self) -> dict[str, Any]:
        """Each task adds the formats and options of its own documents."""
        parts = [task.exporting for task in all_tasks()]
        documents = {name: what for one in parts for name, what in one.document_formats.items()}
        explained = " ".join(f"{name} is {what}." for name, what in documents.items())
        return {
            "format": serializers.ChoiceField([*FORMATS, *documents], help_text=explained),
            "scope": serializers.ChoiceField(list(SCOPES), default="confirmed"),
            **{name: field for one in parts for name, field in one.document_options().items()},
        }


def accepted(job: Job) -> Response:
    return Response(JobState(job).data, 202)


def _visible(member: Membership) -> QuerySet[Job]:
    require_importer(member)
    return member.project.lineage.jobs.filter(~Q(task=Job.Task.EXPORT) | Q(started_by=member.user))


class Imports(Endpoint):
    parser_classes = [BoundedJson, MultiPartParser]

    @extend_schema(operation_id="start_import", request=Import, responses={202: JobState})
    def post(self, request: Request, **keys: Any) -> Response:
        """For admins and practitioners. Only an admin's import brings labels."""
        require_importer(member := self.member)
        sent = self.sent(Import)
        files = sent["files"]
        if sent["rows"]:
            files.append(ContentFile("".join(map(json_line, sent["rows"])).encode(), "rows"))
        if not files:
            raise Refusal(_("Send files, or rows."))
        replies = sent["columns"], sent["people"], sent["ignore"], sent.get("unnamed", "")
        columns, as_set = with_replies(*replies), sent["as_evaluation_set"]
        names = member.project.task.api.selection_fields().get_fields()
        only = {name: sent[name] for name in names if name in sent}
        return accepted(upload_files(member, files, columns, as_set=as_set, only=only))


class Exports(Endpoint):
    @extend_schema(operation_id="start_export", request=Export, responses={202: JobState})
    def post(self, request: Request, **keys: Any) -> Response:
        """Labels and results are for admins; the digest is for practitioners too."""
        export_files.require_exporter(member := self.member)
        sent = self.sent(Export)
        exporting = member.project.task.exporting
        if sent["format"] in exporting.document_formats:
            return accepted(exporting.start_document(member, sent))
        if sent["format"] not in FORMATS:
            raise Refusal(_("This project has no export in that format."))
        everyone = sent["scope"] == "everyone"
        return accepted(export_files.export_labels(member, sent["format"], everyone=everyone))


class ExportedFile(Endpoint):
    @extend_schema(
        operation_id="download_export",
        responses={(200, "application/octet-stream"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, job_id: int, **keys: Any) -> FileResponse:
        """The file of one of your finished exports, for a day."""
        export_files.require_exporter(member := self.member)
        job = get_object_or_404(export_files.own_exports(member), pk=job_id)
        name, file = export_files.exported_file(member, job)
        binary = "application/octet-stream"
        return FileResponse(file, as_attachment=True, filename=name, content_type=binary)

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)


class Jobs(Endpoint):
    @extend_schema(operation_id="list_jobs", parameters=[JobFilters], responses=JobState(many=True))
    def get(self, request: Request, **keys: Any) -> Response:
        """For admins and practitioners. The newest come first."""
        jobs = _visible(self.member).filter(**self.filters(JobFilters))
        return self.page(JobState, jobs.order_by("-pk"))


class OneJob(Endpoint):
    @extend_schema(operation_id="get_job", responses=JobState)
    def get(self, request: Request, job_id: int, **keys: Any) -> Response:
        """Ask again until it is done, failed or cancelled."""
        return Response(JobState(get_object_or_404(_visible(self.member), pk=job_id)).data)


class Cancellation(Endpoint):
    @extend_schema(operation_id="cancel_job", request=None, responses={202: JobState})
    def post(self, request: Request, job_id: int, **keys: Any) -> Response:
        """Your own, or, for an admin, anyone's."""
        request_cancellation(
            member := self.member, job := get_object_or_404(_visible(member), pk=job_id)
        )
        job.refresh_from_db()
        return accepted(job)


class ImportUndoing(Endpoint):
    @extend_schema(operation_id="undo_import", request=None, responses={202: JobState})
    def post(self, request: Request, job_id: int, **keys: Any) -> Response:
        """For admins. Answers with the job that undoes it. What people have worked on stays."""
        admin = self.admin
        return accepted(undo_import(admin, get_object_or_404(_visible(admin), pk=job_id)))
