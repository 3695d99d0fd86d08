"""A gist's fields in the API, and the endpoint that composes one."""

from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.api.endpoint import Endpoint, Shape, Spans
from annotate.members import require_task
from annotate.tasks.base.answers import SentAnswer
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.suggest_gist import MOST_CHARACTERS
from annotate.tasks.gist.task import GistTask
from annotate.tasks.gist.wording.compose import compose
from annotate.tasks.gist.wording.published import earlier_keywords, published_gist
from annotate.tasks.gist.wording.read_gist import MAX_SPANS, read_input
from annotate.tasks.gist.wording.statutes import listed_articles


def strings(help_text: str = "", **options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text, **options)


def edits_field(**options: Any) -> serializers.DictField:
    return serializers.DictField(
        required=False,
        help_text=(
            "What to change in the suggested gist. Lists: `taken_back` (keys of the house style's "
            "changes), `mask` and `unmask` (names), and `keywords`. Text: `statutes`, `headline`."
        ),
        **options,
    )


class PublishedFields(Shape):
    gist = serializers.CharField(required=False, help_text="As it reads, with no name masked.")
    masked_gist = serializers.CharField(required=False)
    names = strings("Those that `masked_gist` hides.", required=False)
    statutes = strings("Such as 刑法第38條之1.", required=False)
    written_statutes = serializers.CharField(required=False, help_text="As they are printed.")
    keywords = strings(required=False)
    headline = serializers.CharField(required=False)


def describe_published(judgment: Judgment) -> dict[str, Any]:
    if not (gist := published_gist(judgment)):
        return {"gist": ""}
    masked = gist.masked()
    return {
        "gist": judgment.gist,
        "masked_gist": masked.text,
        "names": gist.mentioned_names,
        "statutes": list(map(str, listed_articles(masked.statutes))),
        "written_statutes": masked.statutes,
        "keywords": masked.keywords,
        "headline": masked.headline,
    }


class GistWording(Shape):
    text = serializers.CharField(max_length=MOST_CHARACTERS, trim_whitespace=False, write_only=True)
    spans = Spans(max_length=MAX_SPANS, write_only=True)
    edits = edits_field(write_only=True)
    wording = serializers.CharField(read_only=True, help_text="In house style, and masked.")
    names = strings("Those that were masked.", read_only=True)
    statutes = strings("Such as 刑法第38條之1.", read_only=True)
    unsure_statutes = strings("Articles whose law the text leaves unsure.", read_only=True)
    keywords = strings(read_only=True)
    headline = serializers.CharField(read_only=True)
    changes = serializers.ListField(
        child=serializers.DictField(),
        read_only=True,
        help_text="The house style's. Each has a `key`, a `rule`, a `before` and an `after`.",
    )


class Wording(Endpoint):
    @extend_schema(operation_id="gist_wording", request=GistWording, responses=GistWording)
    def post(self, request: Request, **keys: Any) -> Response:
        """In a gist project. The gist that approving these spans would give. Nothing is stored."""
        require_task(member := self.member, GistTask)
        sent = self.sent(GistWording)
        given = read_input(sent["text"], SentAnswer(spans=sent["spans"], edits=sent.get("edits")))
        composed = compose(sent["text"], given, earlier_keywords(member.project_id))
        masked = composed.gist.masked()
        reply = {
            "wording": masked.text,
            "names": composed.gist.mentioned_names,
            "statutes": list(map(str, listed_articles(masked.statutes))),
            "unsure_statutes": list(map(str, composed.references.unsure)),
            "keywords": masked.keywords,
            "headline": masked.headline,
            "changes": list(map(asdict, composed.changes)),
        }
        return Response(GistWording(reply).data)
