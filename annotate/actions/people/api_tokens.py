"""Personal tokens, by which a script acts as its owner."""

import secrets
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from annotate.actions.people.issue_links import token_digest
from annotate.actions.record_event import record_event
from annotate.actions.refusals import Refusal
from annotate.models import Event, Token, User
from models_app.problems import gettext_noop

MOST_TOKENS = 20
# Noting every use would make each read a write.
USE_NOTED_EVERY = timedelta(minutes=1)


def issue_token(user: User, name: str) -> str:
    """The secret, which is never shown again."""
    if user.tokens.count() >= MOST_TOKENS:
        raise Refusal(_("You have %(most)d tokens. Revoke one first.") % {"most": MOST_TOKENS})
    secret = f"riyu_{secrets.token_urlsafe(32)}"
    user.tokens.create(name=name, digest=token_digest(secret))
    record_event(
        Event.Category.PEOPLE, user, gettext_noop("Made the API token %(name)s."), name=name
    )
    return secret


def revoke_token(token: Token) -> None:
    template = gettext_noop("Revoked the API token %(name)s.")
    record_event(Event.Category.PEOPLE, token.user, template, name=token.name)
    token.delete()


def find_token(secret: str) -> Token | None:
    found = Token.objects.filter(digest=token_digest(secret), user__is_active=True)
    token, now = found.select_related("user").first(), timezone.now()
    if token and (not token.used_at or token.used_at < now - USE_NOTED_EVERY):
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token
