"""The endpoints that only a gist project has."""

from dataclasses import asdict
from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.api.endpoint import Endpoint, Key, Shape, Spans
from annotate.members import require_task
from annotate.models.decisions import MAX_WORDING_LENGTH
from annotate.tasks.gist.digest import api as digest
from annotate.tasks.gist.listing import api as listing
from annotate.tasks.gist.precedent.api import NearestGists, TriageFields, judgment_named
from annotate.tasks.gist.sign_off import api as sign_off
from annotate.tasks.gist.suggest_gist import MOST_CHARACTERS, suggest_gist
from annotate.tasks.gist.task import GistTask
from annotate.tasks.gist.withdrawn import api as withdrawn
from annotate.tasks.gist.wording.api import Wording
from models_app.gist.law.fact_check import check_facts


class Suggestion(TriageFields):
    text = serializers.CharField(max_length=MOST_CHARACTERS, trim_whitespace=False, write_only=True)
    spans = Spans(read_only=True)
    gist = serializers.CharField(read_only=True)
    sentences = serializers.ListField(
        child=serializers.ListField(),
        read_only=True,
        help_text="Each is a start, an end, and the probability that it is gist.",
    )
    known_kind = serializers.BooleanField(
        read_only=True, help_text="Whether the model has trained on this kind of judgment."
    )
    version = serializers.IntegerField(read_only=True)


class FactCheck(Shape):
    review = Key(required=False, write_only=True, help_text="Of a judgment that you have claimed.")
    item = Key(required=False, write_only=True, help_text="Or of one that you can list.")
    wording = serializers.CharField(max_length=MAX_WORDING_LENGTH, trim_whitespace=False)
    flags = serializers.ListField(
        child=serializers.DictField(),
        read_only=True,
        help_text="Each has a `kind`, and a `start` and an `end` in the wording.",
    )


class Suggesting(Endpoint):
    @extend_schema(operation_id="suggest_gist", request=Suggestion, responses=Suggestion)
    def post(self, request: Request, **keys: Any) -> Response:
        """In a gist project. Nothing is stored."""
        require_task(member := self.member, GistTask)
        return Response(Suggestion(suggest_gist(member, self.sent(Suggestion)["text"])).data)


class FactChecking(Endpoint):
    @extend_schema(operation_id="check_wording", request=FactCheck, responses=FactCheck)
    def post(self, request: Request, **keys: Any) -> Response:
        """In a gist project. What a wording says that its judgment does not. Nothing is stored."""
        require_task(member := self.member, GistTask)
        sent = self.sent(FactCheck)
        flags = check_facts(sent["wording"], judgment_named(member, sent).text)
        return Response({"wording": sent["wording"], "flags": list(map(asdict, flags))})


urlpatterns = [
    path("items/<key:item_id>/details/", listing.Correcting.as_view(), name="details"),
    path("no-gist/", listing.MarkingNoGist.as_view(), name="no_gist"),
    path("no-gist/undo/", listing.UndoingNoGist.as_view(), name="undo_no_gist"),
    path("withdrawn/preview/", withdrawn.Previewing.as_view(), name="preview_withdrawn"),
    path("withdrawn/erase/", withdrawn.Erasing.as_view(), name="erase_withdrawn"),
    path("sign-off/", sign_off.SignOffQueue.as_view(), name="sign_off"),
    path("items/<key:item_id>/signature/", sign_off.Signature.as_view(), name="signature"),
    path("items/<key:item_id>/send-back/", sign_off.SendingBack.as_view(), name="send_back"),
    path("items/<key:item_id>/revision/", sign_off.Revising.as_view(), name="revision"),
    path("digest-issues/", digest.Issues.as_view(), name="digest_issues"),
    path("digest-issues/<key:issue_id>/", digest.OneIssue.as_view(), name="digest_issue"),
    path("suggest-gist/", Suggesting.as_view(), name="suggest_gist"),
    path("gist-wording/", Wording.as_view(), name="gist_wording"),
    path("nearest-gists/", NearestGists.as_view(), name="nearest_gists"),
    path("check-wording/", FactChecking.as_view(), name="check_wording"),
]
