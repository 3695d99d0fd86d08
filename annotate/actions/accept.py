"""Uses up a link: creates the first admin, joins a project, or sets a password."""

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from annotate.actions.invite import may_reset, token_digest
from annotate.actions.record import record
from annotate.actions.refusals import Refusal
from annotate.models import AccessLink, Event, Membership, Project, Role, User
from models_app.problems import gettext_noop


def find_link(token: str) -> AccessLink | None:
    link = AccessLink.objects.filter(
        token_digest=token_digest(token), used_at=None, expires_at__gt=timezone.now()
    ).first()
    return link if link and _issuer_still_may(link) else None


@transaction.atomic
def accept(link: AccessLink, user: User) -> None:
    """Saves `user`, who is new, or has a new password, or is joining as they are."""
    if not AccessLink.objects.filter(pk=link.pk, used_at=None).update(used_at=timezone.now()):
        raise Refusal(_("This link has already been used."))
    user.is_superuser |= link.purpose == AccessLink.Purpose.FIRST_ADMIN
    try:
        user.save()
    except IntegrityError as error:
        raise Refusal(_("Someone has just taken this username. Choose another.")) from error
    if link.purpose == AccessLink.Purpose.RESET:
        # Whoever took the account over may have made one.
        user.tokens.all().delete()
    elif link.purpose == AccessLink.Purpose.FIRST_ADMIN:
        record(Event.Kind.PEOPLE, user, gettext_noop("Became the site admin."))
        for project in Project.objects.filter(is_demo=True):
            Membership.objects.create(project=project, user=user, role=Role.ADMIN)
    elif link.project:
        member = link.project.memberships.get_or_create(user=user, defaults={"role": link.role})[0]
        record(Event.Kind.PEOPLE, member, gettext_noop("Joined as %(role)s."), role=member.role)


def _issuer_still_may(link: AccessLink) -> bool:
    if link.issued_by is None:
        return True
    if link.user:
        return may_reset(link.issued_by, link.user)
    return link.issued_by.memberships.filter(project=link.project, role=Role.ADMIN).exists()
