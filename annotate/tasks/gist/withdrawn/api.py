from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.actions.refusals import Refusal
from annotate.api.endpoint import Endpoint, Key, Shape
from annotate.api.jobs import JobState, accepted
from annotate.members import require_task
from annotate.tasks.gist.formats import withdrawn_lists
from annotate.tasks.gist.task import GistTask
from annotate.tasks.gist.withdrawn.preview import ListedText, preview_withdrawal
from annotate.tasks.gist.withdrawn.request_erasures import MOST_ERASED, request_erasures
from annotate.tasks.gist.withdrawn.stage_list import stage_list
from models_app import stored
from models_app.problems import spell_out


class WithdrawnList(Shape):
    file = serializers.FileField(help_text="Delete-Infor.csv, or any table that names judgments.")
    columns = serializers.JSONField(
        default=dict,
        help_text='Which columns hold id, court, number and date, as in {"id": "裁判ID"}.',
    )

    def validate_columns(self, chosen: Any) -> dict[str, str]:
        column = serializers.CharField(max_length=200, allow_blank=True)
        checked = serializers.DictField(child=column).run_validation(chosen)
        field = serializers.ChoiceField(list(withdrawn_lists.HEADERS))
        return {field.run_validation(name): value for name, value in checked.items()}


class WithdrawnText(Shape):
    item = Key()
    citation = serializers.CharField()
    date = serializers.DateField(allow_null=True)
    place = serializers.CharField(help_text="In the list. Empty for another text of a listed one.")
    answers = serializers.IntegerField()
    has_gist = serializers.BooleanField(help_text="An approved or official one.")
    evaluation_set = serializers.IntegerField(allow_null=True)
    digest_issue = serializers.CharField(allow_null=True)
    is_sent = serializers.BooleanField(help_text="Whether that issue has gone out.")


class WithdrawalPreview(Shape):
    columns = serializers.DictField(child=serializers.CharField())
    rows = serializers.IntegerField(help_text="Of the list, that could be read.")
    problems = serializers.ListField(child=serializers.CharField())
    items = serializers.ListField(child=Key(), help_text="Send these to erase all of `erased`.")
    erased = WithdrawnText(many=True)
    unsure = WithdrawnText(many=True, help_text="They may be the listed ones, or not.")
    not_shown = serializers.IntegerField(help_text="Send the list again for these.")


class Withdrawal(Shape):
    items = serializers.ListField(child=Key(), max_length=MOST_ERASED)


class Previewing(Endpoint):
    parser_classes = [MultiPartParser]

    @extend_schema(
        operation_id="preview_withdrawn", request=WithdrawnList, responses=WithdrawalPreview
    )
    def post(self, request: Request, **keys: Any) -> Response:
        """For admins. What a list of withdrawn judgments names here. Nothing is erased."""
        require_task(admin := self.admin, GistTask)
        sent = self.sent(WithdrawnList)
        staged = stage_list(admin, sent["file"])
        try:
            [file] = staged.files
            columns = withdrawn_lists.usual_columns(withdrawn_lists.top_of_list(*file))
            columns = {
                name: "" if one in sent["columns"].values() else one
                for name, one in columns.items()
            }
            if not withdrawn_lists.names_judgments(columns := columns | sent["columns"]):
                raise Refusal(_("Choose the column of the ids, or of the case numbers."))
            found = preview_withdrawal(admin, *file, columns)
        finally:
            stored.delete(f"uploads/{staged.folder}")
        described = {
            "columns": columns,
            "rows": found.rows,
            "problems": [spell_out(one.note, _) for one in found.problems],
            "items": found.keys,
            "erased": list(map(_describe, found.erased)),
            "unsure": [_describe(one) for group in found.unsure for one in group],
            "not_shown": found.not_shown,
        }
        return Response(WithdrawalPreview(described).data)


class Erasing(Endpoint):
    @extend_schema(operation_id="erase_withdrawn", request=Withdrawal, responses={202: JobState})
    def post(self, request: Request, **keys: Any) -> Response:
        """For admins. Erases these items of a preview for good, with their other texts."""
        require_task(admin := self.admin, GistTask)
        return accepted(request_erasures(admin, self.sent(Withdrawal)["items"]))


def _describe(text: ListedText) -> dict[str, Any]:
    judgment, item = text.judgment, text.judgment.item
    return {
        "item": judgment.pk,
        "citation": judgment.citation,
        "date": judgment.date,
        "place": text.place,
        "answers": item.answers,
        "has_gist": text.has_gist,
        "evaluation_set": item.evaluation.number if item.evaluation else None,
        "digest_issue": text.issue.title if text.issue else None,
        "is_sent": bool(text.issue and text.issue.sent_at),
    }
