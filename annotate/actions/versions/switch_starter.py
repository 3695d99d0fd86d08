"""Gives a project the starter that suits its settings, as long as it has learnt nothing."""

from annotate.actions.record_event import record_event
from annotate.models import Event, Membership
from models_app.jobs.queue import start_once
from models_app.models import Job
from models_app.problems import gettext_noop, note
from models_app.version_files import replace_starter

SWITCHED = gettext_noop(
    "It took the place of another starter when the settings changed. Proposals and scores on "
    "evaluation sets from before then are that starter's."
)


def switch_starter(admin: Membership) -> None:
    """With the project locked. Once versions build on the old one, the new one is only offered."""
    project = admin.project
    lineage, name = project.lineage, project.task.starter_name(project)
    lineage.lock()
    lineage.starter_name = name
    lineage.save(update_fields=["starter_name"])
    if lineage.versions.count() > 1:
        return
    was_used = project.items.filter(opened=True).exists()
    replace_starter(lineage, [note(SWITCHED)] if was_used else [])
    if project.items.filter(opened=False, evaluation=None).update(proposed_by=None):
        start_once(lineage, Job.Task.PROPOSE, admin.user)
    record_event(Event.Category.MODEL, admin, gettext_noop("Changed the project's starter."))
