"""Issues and withdraws the single-use links by which people get in."""

import hashlib
import secrets
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from annotate.actions.record_event import record_event
from annotate.actions.refusals import Refusal
from annotate.models import AccessLink, Event, Membership, Role, User
from annotate.models.people import LINK_LIFETIME
from models_app.problems import gettext_noop


def token_digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def invite_first_admin() -> str | None:
    """A new link replaces the last, so only the one just printed works."""
    AccessLink.objects.filter(purpose=AccessLink.Purpose.FIRST_ADMIN).delete()
    if User.objects.filter(is_superuser=True).exists():
        return None
    return _issue(purpose=AccessLink.Purpose.FIRST_ADMIN)


def invite_member(admin: Membership, role: str) -> str:
    admin.require_admin()
    template = gettext_noop("Made an invitation link for the role %(role)s.")
    record_event(Event.Category.PEOPLE, admin, template, role=str(role))
    return _issue(
        purpose=AccessLink.Purpose.JOIN, project=admin.project, role=role, issued_by=admin.user
    )


def open_invitations(admin: Membership) -> QuerySet[AccessLink]:
    """Those that would still let someone in, the newest first."""
    admin.require_admin()
    issuer = admin.project.memberships.filter(user=OuterRef("issued_by"), role=Role.ADMIN)
    links = usable_links().filter(Exists(issuer), project=admin.project)
    return links.select_related("issued_by").order_by("-pk")


@transaction.atomic
def withdraw_invitation(admin: Membership, link: AccessLink) -> None:
    deleted, _counts = open_invitations(admin).filter(pk=link.pk).delete()
    if not deleted:
        raise Refusal(_("This invitation has been used or withdrawn already."))
    template = gettext_noop("Withdrew an invitation by %(name)s for the role %(role)s.")
    record_event(Event.Category.PEOPLE, admin, template, name=str(link.issued_by), role=link.role)


def usable_links() -> QuerySet[AccessLink]:
    return AccessLink.objects.filter(used_at=None, expires_at__gt=timezone.now())


def issuer_still_may(link: AccessLink) -> bool:
    if link.issued_by is None:
        return True
    if link.user:
        return may_reset(link.issued_by, link.user)
    return link.issued_by.memberships.filter(project=link.project, role=Role.ADMIN).exists()


def delete_lapsed_links() -> None:
    """Call before anyone joins, leaves or changes role, since that could revive a dead link."""
    links = usable_links().select_related("issued_by", "user", "project")
    lapsed = [link.pk for link in links if not issuer_still_may(link)]
    AccessLink.objects.filter(pk__in=lapsed).delete()


def may_reset(admin: User, user: User) -> bool:
    """A reset link opens the whole account, so it must not reach beyond the admin's projects."""
    administered = admin.memberships.filter(role=Role.ADMIN).values("project")
    theirs = user.memberships.all()
    if admin.is_superuser:
        return theirs.filter(project__in=administered).exists()
    return (
        not user.is_superuser
        and theirs.exists()
        and not theirs.exclude(project__in=administered).exists()
    )


def issue_password_link(admin: User | None, user: User) -> str:
    """`admin` is None for the operator at the server's command line."""
    if admin and not may_reset(admin, user):
        raise PermissionDenied(
            _("This account reaches beyond your projects. Ask a site admin to reset it.")
        )
    AccessLink.objects.filter(user=user, used_at=None).delete()
    template = gettext_noop("Made a password link for %(name)s.")
    record_event(Event.Category.PEOPLE, admin, template, name=str(user))
    return _issue(purpose=AccessLink.Purpose.RESET, user=user, issued_by=admin)


def _issue(**fields: Any) -> str:
    token = secrets.token_urlsafe(24)
    AccessLink.objects.create(
        token_digest=token_digest(token), expires_at=timezone.now() + LINK_LIFETIME, **fields
    )
    return reverse("link", args=[token])
