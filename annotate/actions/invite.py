"""Issues the single-use links by which people get in."""

import hashlib
import secrets
from datetime import timedelta
from typing import Any

from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from annotate.actions.record import record
from annotate.models import AccessLink, Event, Membership, Role, User
from models_app.problems import gettext_noop

LIFETIME = timedelta(days=7)


def token_digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def invite_first_admin() -> str | None:
    """A new link replaces the last, so only the one just printed works."""
    AccessLink.objects.filter(purpose=AccessLink.Purpose.FIRST_ADMIN).delete()
    if User.objects.filter(is_superuser=True).exists():
        return None
    return _issue(purpose=AccessLink.Purpose.FIRST_ADMIN)


def invite(admin: Membership, role: str) -> str:
    admin.require_admin()
    template = gettext_noop("Made an invitation link for the role %(role)s.")
    record(Event.Kind.PEOPLE, admin, template, role=str(role))
    return _issue(
        purpose=AccessLink.Purpose.JOIN, project=admin.project, role=role, issued_by=admin.user
    )


def may_reset(admin: User, user: User) -> bool:
    """A reset link opens the whole account, so it must not reach beyond the admin's projects."""
    if admin.is_superuser:
        return True
    administered = admin.memberships.filter(role=Role.ADMIN).values("project")
    theirs = user.memberships.all()
    return (
        not user.is_superuser
        and theirs.exists()
        and not theirs.exclude(project__in=administered).exists()
    )


def reset_password(admin: User | None, user: User) -> str:
    """`admin` is None for the operator at the server's command line."""
    if admin and not may_reset(admin, user):
        raise PermissionDenied(
            _("This account reaches beyond your projects. Ask a site admin to reset it.")
        )
    AccessLink.objects.filter(user=user, used_at=None).delete()
    template = gettext_noop("Made a password link for %(name)s.")
    record(Event.Kind.PEOPLE, admin, template, name=str(user))
    return _issue(purpose=AccessLink.Purpose.RESET, user=user, issued_by=admin)


def _issue(**fields: Any) -> str:
    token = secrets.token_urlsafe(24)
    AccessLink.objects.create(
        token_digest=token_digest(token), expires_at=timezone.now() + LIFETIME, **fields
    )
    return reverse("link", args=[token])
