from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.api.endpoint import Endpoint, Key, Shape
from annotate.dates import ROC_OFFSET
from annotate.models import Membership
from annotate.tasks.gist.digest import edit_issue
from annotate.tasks.gist.digest.entries import MOST_GISTS
from annotate.tasks.gist.digest.models import DigestIssue


class NewIssue(Shape):
    title = serializers.CharField(max_length=100)
    month = serializers.DateField(
        format="%Y-%m", input_formats=["%Y-%m", "iso-8601"], help_text="Such as 2024-01."
    )
    items = serializers.ListField(
        child=Key(),
        required=False,
        max_length=MOST_GISTS,
        help_text="The judgments, in order. A new issue without them takes every new gist.",
    )

    def validate_month(self, month: Any) -> Any:
        if month.year <= ROC_OFFSET:
            raise serializers.ValidationError("Give the Western year, such as 2024-01.")
        return month


class Issue(NewIssue):
    id = Key(read_only=True)
    sent = serializers.BooleanField(help_text="A sent issue cannot change.")


def _described(member: Membership, issue: DigestIssue) -> dict[str, Any]:
    items = list(edit_issue.issue_judgments(member, issue).values_list("pk", flat=True))
    fields = {"id": issue.pk, "title": issue.title, "month": issue.month}
    return fields | {"items": items, "sent": bool(issue.sent_at)}


class Issues(Endpoint):
    @extend_schema(operation_id="list_digest_issues", responses=Issue(many=True))
    def get(self, request: Request, **keys: Any) -> Response:
        """In a gist project, for admins and practitioners. The newest come first."""
        issues = edit_issue.list_issues(member := self.member)
        return self.page(Issue, issues, lambda found: [_described(member, one) for one in found])

    @extend_schema(operation_id="create_digest_issue", request=NewIssue, responses={201: Issue})
    def post(self, request: Request, **keys: Any) -> Response:
        """Its Word file is an export, with `issue` set to its id."""
        edit_issue.require_editor(member := self.member)
        issue = edit_issue.create_issue(member, **self.sent(NewIssue))
        return Response(Issue(_described(member, issue)).data, 201)


class OneIssue(Endpoint):
    @extend_schema(operation_id="get_digest_issue", responses=Issue)
    def get(self, request: Request, issue_id: int, **keys: Any) -> Response:
        """With those of its gists that may go out."""
        issue = edit_issue.find_issue(member := self.member, issue_id)
        return Response(Issue(_described(member, issue)).data)

    @extend_schema(operation_id="change_digest_issue", request=Issue, responses=Issue)
    def patch(self, request: Request, issue_id: int, **keys: Any) -> Response:
        """Renames it, sets its gists and their order, or marks it as sent or not."""
        issue = edit_issue.find_issue(member := self.member, issue_id)
        changes = self.sent(Issue, partial=True)
        sent = changes.pop("sent", None)
        with transaction.atomic():
            if sent is False:
                edit_issue.reopen_issue(member, issue)
            if changes:
                edit_issue.change_issue(member, issue, **changes)
            if sent and not issue.sent_at:
                edit_issue.mark_issue_sent(member, issue)
        return Response(Issue(_described(member, issue)).data)

    @extend_schema(operation_id="delete_digest_issue", responses={204: None})
    def delete(self, request: Request, issue_id: int, **keys: Any) -> Response:
        """Unless it was sent. Its gists are new again."""
        edit_issue.delete_issue(member := self.member, edit_issue.find_issue(member, issue_id))
        return Response(status=204)
