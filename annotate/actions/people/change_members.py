"""Who works in a project, and as what."""

from django.db import transaction
from django.utils.translation import gettext as _

from annotate.actions.people.issue_links import delete_lapsed_links
from annotate.actions.queue.assign_items import release_work
from annotate.actions.record_event import record_event
from annotate.actions.refusals import Refusal
from annotate.models import Event, Membership, Role
from models_app.problems import gettext_noop


@transaction.atomic
def change_role(admin: Membership, member: Membership, role: str) -> None:
    admin.require_admin()
    admin.project.lock()
    if role != Role.ADMIN:
        _require_another_admin(member)
    if member.role != role:
        template = gettext_noop("Changed the role of %(name)s from %(old)s to %(new)s.")
        record_event(
            Event.Category.PEOPLE, admin, template, name=str(member), old=member.role, new=role
        )
    delete_lapsed_links()
    member.role = role
    member.save(update_fields=["role"])


@transaction.atomic
def remove_member(admin: Membership, member: Membership) -> None:
    """Their answers stay; their claims end."""
    admin.require_admin()
    admin.project.lock()
    _require_another_admin(member)
    release_work(admin, member)
    delete_lapsed_links()
    member.delete()
    record_event(Event.Category.PEOPLE, admin, gettext_noop("Removed %(name)s."), name=str(member))


def _require_another_admin(member: Membership) -> None:
    if not member.project.memberships.filter(role=Role.ADMIN).exclude(pk=member.pk).exists():
        raise Refusal(_("A project needs an admin. Make someone else one first."))
