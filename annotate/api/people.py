"""A project's members, their invitations, and the work that they are given."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import resolve
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotate.actions.people.accept_link import find_link
from annotate.actions.people.change_members import change_role, remove_member
from annotate.actions.people.issue_links import invite_member, open_invitations, withdraw_invitation
from annotate.actions.queue.assign_items import (
    MAX_AT_ONCE,
    assign_chosen_items,
    assign_next_items,
    hand_over_items,
)
from annotate.api.endpoint import Endpoint, Key, Shape
from annotate.models import AccessLink, Membership, Role


class Member(serializers.ModelSerializer):
    name = serializers.CharField(source="user.username")

    class Meta:
        model = Membership
        fields = ["id", "name", "role"]


class OpenInvitation(Shape):
    id = serializers.IntegerField(read_only=True)
    role = serializers.ChoiceField(Role.choices)
    issued_by = serializers.CharField(read_only=True)
    expires_at = serializers.DateTimeField(read_only=True)


class Invitation(OpenInvitation):
    link = serializers.URLField(read_only=True, help_text="It is never shown again.")


class NewRole(Shape):
    role = serializers.ChoiceField(Role.choices)


class Assignment(Shape):
    count = serializers.IntegerField(
        min_value=1, max_value=MAX_AT_ONCE, default=50, help_text="Of the queue's next items."
    )
    items = serializers.ListField(
        child=Key(), required=False, max_length=MAX_AT_ONCE, help_text="These items instead."
    )


class AssignedCount(Shape):
    assigned = serializers.IntegerField(help_text="How many items still had room for the member.")


class HandOver(Shape):
    heir = Key(default=None, allow_null=True, help_text="A member's id. Null: the shared queue.")


class HandedOver(Shape):
    moved = serializers.IntegerField()
    staying = serializers.IntegerField(help_text="Items that the heir cannot take.")


def find_members(admin: Membership, keys: list[int], field: str) -> list[Membership]:
    members = list(admin.project.memberships.filter(pk__in=keys))
    if len(members) < len(set(keys)):
        raise serializers.ValidationError({field: [_("Choose among the people listed.")]})
    return members


def _member(admin: Membership, member_id: int) -> Membership:
    return get_object_or_404(admin.project.memberships, pk=member_id)


class OneMember(Endpoint):
    @extend_schema(operation_id="change_role", request=NewRole, responses=Member)
    def put(self, request: Request, member_id: int, **keys: Any) -> Response:
        """For admins. A project always keeps an admin."""
        member = _member(admin := self.admin, member_id)
        change_role(admin, member, self.sent(NewRole)["role"])
        return Response(Member(_member(admin, member_id)).data)

    @extend_schema(operation_id="remove_member", responses={204: None})
    def delete(self, request: Request, member_id: int, **keys: Any) -> Response:
        """For admins. Their answers stay, and their unfinished items go back to the queue."""
        remove_member(admin := self.admin, _member(admin, member_id))
        return Response(status=204)


class Assignments(Endpoint):
    @extend_schema(operation_id="assign_items", request=Assignment, responses=AssignedCount)
    def post(self, request: Request, member_id: int, **keys: Any) -> Response:
        """For admins. Assigned items wait for the member however long that takes."""
        member, sent = _member(admin := self.admin, member_id), self.sent(Assignment)
        if "items" in sent:
            return Response({"assigned": assign_chosen_items(admin, member, sent["items"])})
        return Response({"assigned": assign_next_items(admin, [member], sent["count"])[member]})


class HandingOver(Endpoint):
    @extend_schema(operation_id="hand_over_items", request=HandOver, responses=HandedOver)
    def post(self, request: Request, member_id: int, **keys: Any) -> Response:
        """For admins. Moves the items that are assigned to the member and still to do."""
        leaver, key = _member(admin := self.admin, member_id), self.sent(HandOver)["heir"]
        heir = None if key is None else find_members(admin, [key], "heir")[0]
        moved, staying = hand_over_items(admin, leaver, heir)
        return Response({"moved": moved, "staying": staying})


class Members(Endpoint):
    @extend_schema(operation_id="list_members", responses=Member(many=True))
    def get(self, request: Request, **keys: Any) -> Response:
        """For admins."""
        return self.page(
            Member, self.admin.project.memberships.select_related("user").order_by("pk")
        )


class Invitations(Endpoint):
    @extend_schema(operation_id="list_invitations", responses=OpenInvitation(many=True))
    def get(self, request: Request, **keys: Any) -> Response:
        """For admins. Those that would still let someone in, the newest first."""
        return self.page(OpenInvitation, open_invitations(self.admin))

    @extend_schema(operation_id="invite", request=Invitation, responses={201: Invitation})
    def post(self, request: Request, **keys: Any) -> Response:
        """For admins. The link works once, for seven days."""
        path = invite_member(self.admin, self.sent(Invitation)["role"])
        issued = OpenInvitation(find_link(resolve(path).kwargs["token"])).data
        return Response({**issued, "link": request.build_absolute_uri(path)}, 201)


class OneInvitation(Endpoint):
    @extend_schema(operation_id="withdraw_invitation", responses={204: None})
    def delete(self, request: Request, link_id: int, **keys: Any) -> Response:
        """For admins. Its link stops working."""
        admin = self.admin
        withdraw_invitation(admin, get_object_or_404(AccessLink, project=admin.project, pk=link_id))
        return Response(status=204)
