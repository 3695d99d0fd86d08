"""Triage and precedent in the API."""

from dataclasses import asdict
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.api.endpoint import Endpoint, Key, Shape, Spans
from annotate.members import require_task
from annotate.models import Membership
from annotate.models.decisions import MAX_WORDING_LENGTH
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.precedent.nearest import nearest_published
from annotate.tasks.gist.precedent.shown import precedent_of
from annotate.tasks.gist.search.find_judgments import matching_judgments
from annotate.tasks.gist.task import GistTask
from annotate.tasks.gist.triage.shown import triage_of


class CitedCase(Shape):
    span = serializers.ListField(child=Key())
    case = serializers.CharField(help_text="Such as 最高法院87年度台上字第1284號.")
    passage = serializers.ListField(
        child=Key(), allow_null=True, help_text="The span that it supports, if any."
    )
    item = Key(required=False, allow_null=True, help_text="Of that case, if the project has it.")


class CitingItem(Shape):
    item = Key()
    citation = serializers.CharField()
    date = serializers.DateField(allow_null=True)
    quoted = Spans(help_text="The sentences of the cited judgment that it quotes.")


class TriageFields(Shape):
    priority = serializers.FloatField(
        read_only=True, help_text="From 0 to 1, how likely it is to hold a gist."
    )
    no_proposal = serializers.CharField(
        read_only=True, help_text="`statutes`, `precedent` or `routine`. Empty with a proposal."
    )
    alternatives = serializers.ListField(
        child=Spans(), read_only=True, help_text="Further gists to choose from."
    )
    citations = CitedCase(many=True, read_only=True)


class StoredTriageFields(Shape):
    # Unlike a suggestion, a pair or a blind item has none of these.
    priority = serializers.FloatField(required=False)
    no_proposal = serializers.CharField(required=False)
    alternatives = serializers.ListField(child=Spans(), required=False)
    citations = CitedCase(many=True, required=False)
    cited_by = CitingItem(many=True, required=False)
    cited_by_count = serializers.IntegerField(required=False)


class NearGistFound(Shape):
    item = Key()
    citation = serializers.CharField()
    is_official = serializers.BooleanField()
    gist = serializers.CharField()
    similarity = serializers.FloatField()
    spans = Spans(help_text="What they share, in the wording.")
    gist_spans = Spans(help_text="What they share, in `gist`.")


class NearGistSearch(Shape):
    review = Key(required=False, write_only=True, help_text="Of a judgment that you have claimed.")
    item = Key(required=False, write_only=True, help_text="Or of one that you can list.")
    wording = serializers.CharField(
        max_length=MAX_WORDING_LENGTH, trim_whitespace=False, write_only=True
    )
    nearest = NearGistFound(many=True, read_only=True)


def describe_triage(judgment: Judgment) -> dict[str, Any]:
    """Nothing for a blind judgment, or one in an evaluation set."""
    described: dict[str, Any] = {}
    if triage := triage_of(judgment):
        names = "priority", "no_proposal", "alternatives"
        described |= {name: getattr(triage, name) for name in names}
    if precedent := precedent_of(judgment):
        names = "citations", "cited_by", "cited_by_count"
        described |= {name: getattr(precedent, name) for name in names}
    return described


def judgment_named(member: Membership, sent: dict[str, Any]) -> Judgment:
    """By a request's `review`, or else its `item`."""
    if "review" in sent:
        return get_object_or_404(member.reviews, pk=sent["review"]).item.judgment
    return get_object_or_404(matching_judgments(member, {}), pk=sent.get("item", 0))


class NearestGists(Endpoint):
    @extend_schema(operation_id="nearest_gists", request=NearGistSearch, responses=NearGistSearch)
    def post(self, request: Request, **keys: Any) -> Response:
        """In a gist project. The approved or official gists that share the most of a wording."""
        require_task(member := self.member, GistTask)
        sent = self.sent(NearGistSearch)
        found = nearest_published(member, judgment_named(member, sent), sent["wording"])
        return Response({"nearest": list(map(asdict, found))})
