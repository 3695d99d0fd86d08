from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.api.endpoint import Endpoint, Key, Shape
from annotate.members import require_task
from annotate.tasks.gist.listing.correct_judgment import correct_judgment, find_correctable
from annotate.tasks.gist.listing.mark_no_gist import MOST_MARKED, mark_no_gist, undo_no_gist
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.task import GistTask


class JudgmentDetails(Shape):
    court = serializers.CharField(max_length=200, allow_blank=True)
    number = serializers.CharField(max_length=200, help_text="Such as 106台上116.")
    case_type = serializers.ChoiceField(Judgment.CaseType.choices, allow_blank=True)
    date = serializers.DateField(allow_null=True)
    title = serializers.CharField(max_length=2000, allow_blank=True)
    citation = serializers.CharField(read_only=True)


class Correcting(Endpoint):
    @extend_schema(
        operation_id="correct_judgment", request=JudgmentDetails, responses=JudgmentDetails
    )
    def patch(self, request: Request, item_id: int, **keys: Any) -> Response:
        """For admins and practitioners. The judgment's text stays as it is."""
        judgment = find_correctable(member := self.member, item_id)
        correct_judgment(member, judgment, **self.sent(JudgmentDetails, partial=True))
        return Response(JudgmentDetails(judgment).data)


class ChosenJudgments(Shape):
    items = serializers.ListField(child=Key(), max_length=MOST_MARKED)


class MarkingNoGist(Endpoint):
    @extend_schema(operation_id="mark_no_gist", request=ChosenJudgments, responses=ChosenJudgments)
    def post(self, request: Request, **keys: Any) -> Response:
        """Answers "no gist" for those that you could claim and that are not blind. Gives them."""
        require_task(member := self.member, GistTask)
        return Response({"items": mark_no_gist(member, self.sent(ChosenJudgments)["items"])})


class UndoingNoGist(Endpoint):
    @extend_schema(operation_id="undo_no_gist", request=ChosenJudgments, responses=ChosenJudgments)
    def post(self, request: Request, **keys: Any) -> Response:
        """Withdraws your "no gist" wherever it can still change, and gives those items."""
        require_task(member := self.member, GistTask)
        return Response({"items": undo_no_gist(member, self.sent(ChosenJudgments)["items"])})
