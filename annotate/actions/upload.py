"""Takes files in for the worker to import."""

from collections.abc import Iterable, Sequence
from uuid import uuid4

from django.core.exceptions import PermissionDenied
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils.translation import gettext as _

from annotate.actions.record import record
from annotate.actions.refusals import Refusal
from annotate.actions.throttle import UPLOADS
from annotate.models import Event, Membership, Project, User
from models_app import stored
from models_app.jobs.queue import start
from models_app.models import Job
from models_app.problems import gettext_noop

NAMES_RECORDED = 5


def require_importer(member: Membership) -> None:
    if not member.may_import:
        raise PermissionDenied(_("Only admins and practitioners can add texts."))


def upload(member: Membership, files: Iterable[File]) -> Job:
    require_importer(member)
    UPLOADS.spend(member.user_id)
    return start_import(member.project, files, member.user)


def upload_model(admin: Membership, file: File) -> Job:
    admin.require_admin()
    UPLOADS.spend(admin.user_id)
    return _start(admin.project, Job.Task.IMPORT_MODEL, [file], admin.user)


def start_import(project: Project, files: Iterable[File], user: User | None = None) -> Job:
    task = Job.Task.IMPORT_JUDGMENTS if project.is_gist else Job.Task.IMPORT_CORPUS
    return _start(project, task, list(files), user)


def _start(project: Project, task: str, files: Sequence[File], user: User | None) -> Job:
    folder, names = uuid4().hex, [file.name or "" for file in files]
    try:
        # Stored by number, so that no name from outside becomes a path.
        for number, file in enumerate(files):
            default_storage.save(f"uploads/{folder}/{number}", file)
        stored.make_durable(f"uploads/{folder}")
    except OSError as error:
        stored.delete(f"uploads/{folder}")
        text = _("The server could not store the upload, so nothing was added: %(cause)s.")
        raise Refusal(text % {"cause": error.strerror}) from error
    with transaction.atomic():
        if user:
            shown = ", ".join(names[:NAMES_RECORDED]) + "…" * (len(names) > NAMES_RECORDED)
            template = gettext_noop("Uploaded files (%(count)d): %(names)s")
            member = project.memberships.get(user=user)
            record(Event.Kind.IMPORT, member, template, count=len(names), names=shown)
        return start(project.lineage, task, user, uploads=folder, names=names)
