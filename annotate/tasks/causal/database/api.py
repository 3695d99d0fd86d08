"""The causality database in the API."""

from typing import Any

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.api.endpoint import Endpoint, Key, Shape
from annotate.forms.decisions import cleaned_or_refused
from annotate.tasks.causal.database import edit_events
from annotate.tasks.causal.database.access import as_reader
from annotate.tasks.causal.database.claim_found_pairs import claim_found_pairs
from annotate.tasks.causal.database.forms import QuestionForm
from annotate.tasks.causal.database.hidden_pairs import count_hidden_outcomes
from annotate.tasks.causal.database.link_counts import LinkCounts
from annotate.tasks.causal.database.link_files import LINK_FILES
from annotate.tasks.causal.database.neighbourhood import MOST_ANSWERS, USUAL_ANSWERS, Neighbourhood
from annotate.tasks.causal.database.pairs import pair_record, pairs_of_link
from annotate.tasks.causal.database.question_views import links_file
from annotate.tasks.causal.database.questions import (
    DIRECTIONS,
    EFFECTS,
    Question,
    document_conditions,
    read_question,
)
from models_app.causal.events.event import LONGEST_NAME


class Asked(Shape):
    about = serializers.CharField(
        required=False, max_length=100, help_text="A word, a clause or an event's name."
    )
    event = Key(required=False, help_text="An event's id, in place of `about`.")
    direction = serializers.ChoiceField(
        DIRECTIONS, default=EFFECTS, help_text="Whether its effects or its causes are wanted."
    )
    since = serializers.CharField(required=False, help_text="Such as 2024, 2024-03 or 2024-03-05.")
    until = serializers.CharField(required=False, help_text="The same, and included.")
    source = serializers.CharField(  # type: ignore[assignment]
        required=False, help_text="The name of an imported file."
    )


class AskedForAnswers(Asked):
    most = serializers.IntegerField(min_value=1, max_value=MOST_ANSWERS, default=USUAL_ANSWERS)


class AskedForLink(Asked):
    other = Key(required=False, help_text="The id of one of the answers. Without it, all of them.")


class AskedForFile(Asked):
    file_format = serializers.ChoiceField(list(LINK_FILES), default="csv")


class PairCounts(Shape):
    name = serializers.CharField()
    confirmed = serializers.IntegerField()
    proposed = serializers.IntegerField()


class CountedEvent(PairCounts):
    id = serializers.IntegerField()


class EventChain(Shape):
    steps = CountedEvent(many=True, help_text="Each with the counts of the link that reaches it.")


class QuestionAnswers(Shape):
    answers = CountedEvent(many=True)
    has_more = serializers.BooleanField()
    own_events = CountedEvent(many=True, help_text="For a bare word, the events about it.")
    chains = EventChain(many=True)
    hidden = serializers.IntegerField(
        help_text="Pairs of the project that are left out because you can still change your answer."
    )


class LinkPair(Shape):
    id = serializers.IntegerField()
    cause = serializers.CharField()
    connective = serializers.CharField()
    effect = serializers.CharField()
    causal = serializers.BooleanField(allow_null=True)
    probability = serializers.FloatField(allow_null=True)
    sentence = serializers.CharField()
    source = serializers.CharField()  # type: ignore[assignment]
    cause_event = serializers.CharField()
    effect_event = serializers.CharField()
    date = serializers.CharField(allow_null=True)
    source_file = serializers.CharField()


class Course(Shape):
    periods = PairCounts(many=True)


class ClaimedPairs(Shape):
    claimed = serializers.IntegerField()


class NamedEvent(Shape):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=LONGEST_NAME)


class EventSplitting(NamedEvent):
    word = serializers.CharField(max_length=100, write_only=True)


class DatabaseEndpoint(Endpoint):
    def read(self, shape: type[Shape]) -> tuple[LinkCounts, Question | None, dict[str, Any]]:
        member = as_reader(self.member)
        asked = self.filters(shape)
        asked |= cleaned_or_refused(QuestionForm(asked))
        counts = LinkCounts(member, document_conditions(member.project, asked))
        return counts, read_question(member.project, asked), asked


class Answering(DatabaseEndpoint):
    @extend_schema(
        operation_id="ask_causes", parameters=[AskedForAnswers], responses=QuestionAnswers
    )
    def get(self, request: Request, **keys: Any) -> Response:
        """What something leads to, or what leads to it. With no question, the commonest causes."""
        counts, question, asked = self.read(AskedForAnswers)
        if question:
            found = vars(Neighbourhood.of(counts, question, asked["most"]))
        else:
            causes = counts.commonest_causes(asked["most"] + 1)
            found = {"answers": causes[: asked["most"]], "has_more": len(causes) > asked["most"]}
        usual = {"own_events": [], "chains": [], "hidden": count_hidden_outcomes(counts.member)}
        return Response(QuestionAnswers(usual | found).data)


class LinkPairs(DatabaseEndpoint):
    @extend_schema(
        operation_id="list_link_pairs", parameters=[AskedForLink], responses=LinkPair(many=True)
    )
    def get(self, request: Request, **keys: Any) -> Response:
        """The pairs behind an answer."""
        counts, question, asked = self.read(AskedForLink)
        pairs = pairs_of_link(counts, question, asked["other"])
        return self.page(LinkPair, pairs, lambda some: list(map(pair_record, some)))

    @extend_schema(
        operation_id="claim_link_pairs",
        parameters=[AskedForLink],
        request=None,
        responses=ClaimedPairs,
    )
    def post(self, request: Request, **keys: Any) -> Response:
        """Puts up to 20 of them at the front of your queue."""
        counts, question, asked = self.read(AskedForLink)
        pairs = pairs_of_link(counts, question, asked["other"])
        return Response({"claimed": claim_found_pairs(counts.member, pairs)})


class LinkCourse(DatabaseEndpoint):
    @extend_schema(operation_id="get_link_course", parameters=[AskedForLink], responses=Course)
    def get(self, request: Request, **keys: Any) -> Response:
        """The dated pairs behind an answer, by month or by year."""
        counts, question, asked = self.read(AskedForLink)
        return Response(Course({"periods": counts.course(question, asked["other"])}).data)


class LinkFile(DatabaseEndpoint):
    @extend_schema(
        operation_id="download_links",
        parameters=[AskedForFile],
        responses={(200, media_type): OpenApiTypes.BINARY for _, media_type in LINK_FILES.values()},
    )
    def get(self, request: Request, **keys: Any) -> StreamingHttpResponse:
        """The links that answer a question, or with no question all of them."""
        counts, _, asked = self.read(AskedForFile)
        return links_file(counts.member, asked, asked["file_format"])


class OneEvent(Endpoint):
    @extend_schema(operation_id="rename_event", request=NamedEvent, responses=NamedEvent)
    def patch(self, request: Request, event_id: int, **keys: Any) -> Response:
        """For admins."""
        event = edit_events.rename_event(as_reader(self.admin), event_id, **self.sent(NamedEvent))
        return Response(NamedEvent(event).data)


class Merging(Endpoint):
    @extend_schema(operation_id="merge_event", request=NamedEvent, responses=NamedEvent)
    def post(self, request: Request, event_id: int, **keys: Any) -> Response:
        """For admins. Merges it into the event of that name."""
        event = edit_events.merge_event(as_reader(self.admin), event_id, **self.sent(NamedEvent))
        return Response(NamedEvent(event).data)

    @extend_schema(operation_id="unmerge_event", responses={204: None})
    def delete(self, request: Request, event_id: int, **keys: Any) -> Response:
        """For admins. It gets its clauses back."""
        edit_events.unmerge_event(as_reader(self.admin), event_id)
        return Response(status=204)


class Splitting(Endpoint):
    @extend_schema(operation_id="split_event", request=EventSplitting, responses={201: NamedEvent})
    def post(self, request: Request, event_id: int, **keys: Any) -> Response:
        """For admins. Its clauses that hold the word become a new event of that name."""
        admin = as_reader(self.admin)
        event = edit_events.split_event(admin, event_id, **self.sent(EventSplitting))
        return Response(NamedEvent(event).data, 201)
