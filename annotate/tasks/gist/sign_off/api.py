from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.actions.disputes.settle_item import last_decision_id
from annotate.actions.disputes.show_answers import find_item
from annotate.api.endpoint import Endpoint, Key, Shape
from annotate.blindness import note_answers_shown
from annotate.members import require_task
from annotate.models import Item, Membership
from annotate.models.decisions import MAX_COMMENT_LENGTH
from annotate.tasks.base.answers import SentAnswer
from annotate.tasks.gist.api import SentGistFields
from annotate.tasks.gist.sign_off import queues, sign_gist
from annotate.tasks.gist.task import GistTask


class SignOffFilters(Shape):
    show = serializers.ChoiceField(
        [*queues.LISTS, "mine"],
        default="mine",
        help_text="`mine` is what was sent back to you. The other lists are for admins.",
    )


class SignOffState(Shape):
    id = Key()
    citation = serializers.CharField()
    gist = serializers.CharField()
    seen = Key(help_text="Send it with your next step.")
    state = serializers.ChoiceField(queues.LISTS)
    by = serializers.CharField(help_text="Who took the last step.")
    note = serializers.CharField()


class SeenGist(Shape):
    seen = Key(help_text="From the list. If anyone has decided since, you get 409.")


class GistToSign(SeenGist, SentGistFields):
    pass


class SeniorNote(GistToSign):
    note = serializers.CharField(max_length=MAX_COMMENT_LENGTH)


def _states(member: Membership, items: list[Item]) -> list[dict[str, Any]]:
    note_answers_shown(member, items)
    states = {queues.Action.SIGN.value: "signed", queues.Action.SEND_BACK.value: "sent_back"}
    rows = []
    for item in items:
        step = queues.standing_step(item)
        state = states.get(step.action if step else "", "waiting")
        rows.append(
            {"id": item.pk, "citation": item.judgment.citation, "gist": item.judgment.gist}
            | {"seen": last_decision_id(item), "state": state}
            | {"by": str(step.user) if step else "", "note": step.note if step else ""}
        )
    return rows


class SignOffQueue(Endpoint):
    @extend_schema(
        operation_id="list_sign_off", parameters=[SignOffFilters], responses=SignOffState(many=True)
    )
    def get(self, request: Request, **keys: Any) -> Response:
        """In a gist project that uses sign-off."""
        require_task(member := self.member, GistTask)
        which = self.filters(SignOffFilters)["show"]
        is_own = which == "mine"
        items = queues.sent_back_to(member) if is_own else queues.list_for_senior(member, which)
        return self.page(SignOffState, items, lambda found: _states(member, found))


class SignOffEndpoint(Endpoint):
    def find(self, member: Membership) -> Item:
        require_task(member, GistTask)
        return find_item(member, self.kwargs["item_id"])

    def state(self, member: Membership) -> Response:
        return Response(SignOffState(_states(member, [self.find(member)])[0]).data)


class Signature(SignOffEndpoint):
    @extend_schema(operation_id="sign_gist", request=GistToSign, responses=SignOffState)
    def post(self, request: Request, **keys: Any) -> Response:
        """For admins. With only `seen`, it signs the gist as it stands. With `spans`, it mends."""
        item, sent = self.find(senior := self.admin), self.sent(GistToSign)
        seen = sent.pop("seen")
        sign_gist.sign_gist(senior, item, seen, SentAnswer(**sent) if sent else None)
        return self.state(senior)

    @extend_schema(operation_id="withdraw_signature", responses={204: None})
    def delete(self, request: Request, **keys: Any) -> Response:
        """For admins. A mend that was made with the signature is taken back too."""
        sign_gist.withdraw_signature(senior := self.admin, self.find(senior))
        return Response(status=204)


class SendingBack(SignOffEndpoint):
    @extend_schema(operation_id="send_gist_back", request=SeniorNote, responses=SignOffState)
    def post(self, request: Request, **keys: Any) -> Response:
        """For admins. The gist goes back to its author with the note. With `spans`, it mends."""
        item, sent = self.find(senior := self.admin), self.sent(SeniorNote)
        seen, note = sent.pop("seen"), sent.pop("note")
        sign_gist.send_gist_back(senior, item, seen, note, SentAnswer(**sent) if sent else None)
        return self.state(senior)


class Revising(SignOffEndpoint):
    @extend_schema(operation_id="revise_gist", request=GistToSign, responses=SignOffState)
    def post(self, request: Request, **keys: Any) -> Response:
        """For the person to whom it was sent back. Their first answer, and kappa, stay."""
        item, sent = self.find(junior := self.member), self.sent(GistToSign)
        sign_gist.revise_gist(junior, item, sent.pop("seen"), SentAnswer(**sent))
        return self.state(junior)
