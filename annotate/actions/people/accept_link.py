"""Uses up a link: creates the first admin, joins a project, or sets a password."""

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from annotate.actions.people.issue_links import (
    delete_lapsed_links,
    issuer_still_may,
    token_digest,
    usable_links,
)
from annotate.actions.projects.load_demonstration import join_demonstration
from annotate.actions.record_event import record_event
from annotate.actions.refusals import Refusal
from annotate.models import AccessLink, Event, Membership, User
from models_app.problems import gettext_noop


def find_link(token: str) -> AccessLink | None:
    link = usable_links().filter(token_digest=token_digest(token)).first()
    return link if link and issuer_still_may(link) else None


@transaction.atomic
def accept_link(link: AccessLink, user: User) -> None:
    """Saves `user`, who is new, or has a new password, or is joining as they are."""
    delete_lapsed_links()
    if not usable_links().filter(pk=link.pk).update(used_at=timezone.now()):
        raise Refusal(_("This link has already been used, or was withdrawn."))
    user.is_superuser |= link.purpose == AccessLink.Purpose.FIRST_ADMIN
    try:
        user.save()
    except IntegrityError as error:
        raise Refusal(_("Someone has just taken this username. Choose another.")) from error
    if link.purpose == AccessLink.Purpose.RESET:
        # Whoever took the account over may have made themselves a way back in.
        user.tokens.all().delete()
        usable_links().filter(issued_by=user).delete()
        _record_reset(link, user)
    elif link.purpose == AccessLink.Purpose.FIRST_ADMIN:
        record_event(Event.Category.PEOPLE, user, gettext_noop("Became the site admin."))
        join_demonstration()
    elif link.project:
        member = link.project.memberships.get_or_create(user=user, defaults={"role": link.role})[0]
        record_event(
            Event.Category.PEOPLE, member, gettext_noop("Joined as %(role)s."), role=member.role
        )


def _record_reset(link: AccessLink, user: User) -> None:
    """In the site's log, and in that of each project that the account opens."""
    template = (
        gettext_noop("Set a new password with a link from %(name)s.")
        if link.issued_by
        else gettext_noop("Set a new password with a link made on the server.")
    )
    actors: list[User | Membership] = [user, *user.memberships.all()]
    for actor in actors:
        record_event(Event.Category.PEOPLE, actor, template, name=str(link.issued_by or ""))
