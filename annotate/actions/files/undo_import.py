from django.db import transaction
from django.utils.translation import gettext as _

from annotate.actions.record_event import record_event
from annotate.actions.refusals import Refusal
from annotate.models import Event, Membership
from models_app.jobs.queue import start_once
from models_app.models import Job
from models_app.problems import gettext_noop

NAMES_SHOWN = 5


def why_not_undoable(job: Job) -> str:
    """Empty if it can be undone."""
    if job.can_be_undone:
        return ""
    if job.task not in Job.IMPORTS:
        return _("Only an import can be undone.")
    if job.unfinished:
        return _("This import is still under way. Let it finish or cancel it, and then undo it.")
    return _("This import stored nothing, or was made before Riyu recorded what imports bring.")


def file_names(job: Job) -> str:
    names = job.arguments.get("names", [])
    return ", ".join(names[:NAMES_SHOWN]) + "…" * (len(names) > NAMES_SHOWN)


@transaction.atomic
def undo_import(admin: Membership, job: Job) -> Job:
    """Starts the job that does it. Undoing again removes what has fallen out of use since."""
    admin.require_admin()
    admin.project.lock()
    job.refresh_from_db()
    if reason := why_not_undoable(job):
        raise Refusal(reason)
    template = gettext_noop("Asked to undo the import of %(names)s.")
    record_event(Event.Category.IMPORT, admin, template, names=file_names(job))
    return start_once(job.lineage, Job.Task.UNDO_IMPORT, admin.user, undoes=job.pk)
