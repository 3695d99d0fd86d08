"""Writes the audit log."""

from annotate.models import Event, Membership, Project, User
from models_app.problems import note


def record_event(
    category: Event.Category,
    actor: Membership | Project | User | None,
    template: str,
    **values: str | int,
) -> None:
    """A project as the actor stands for its trainer, and None for the server's operator."""
    event = Event(category=category, note=note(template, **values))
    if isinstance(actor, Membership):
        event.project_id, event.user_id = actor.project_id, actor.user_id
    elif isinstance(actor, Project):
        event.project = actor
    else:
        event.user = actor
    event.save()
