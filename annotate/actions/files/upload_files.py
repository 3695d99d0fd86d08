"""Takes files in for the worker to import."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from django.core.exceptions import PermissionDenied
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils.translation import gettext as _

from annotate.actions.people.rate_limits import UPLOADS
from annotate.actions.record_event import record_event
from annotate.actions.refusals import Refusal
from annotate.formats.limits import MAX_FILE_BYTES, MEGABYTE
from annotate.formats.rows import UNCHOSEN, Columns
from annotate.models import Event, Membership, Project, User
from models_app import stored
from models_app.jobs.queue import start
from models_app.models import Job
from models_app.problems import gettext_noop

NAMES_RECORDED = 5
# The part of an upload that is wanted, in its task's terms, such as some courts.
Only = Mapping[str, list[str]]


def require_importer(member: Membership) -> None:
    if not member.may_import:
        raise PermissionDenied(_("Only admins and practitioners can add texts."))


def require_within_limit(files: list[File]) -> None:
    if sum(file.size for file in files) > MAX_FILE_BYTES:
        text = _("One upload may hold %(most)d MB. Send the files in smaller batches.")
        raise Refusal(text % {"most": MAX_FILE_BYTES // MEGABYTE})


@dataclass(frozen=True)
class StagedFiles:
    """Files that are stored, and wait for a job. With none, they are deleted after a day."""

    folder: str
    names: list[str]

    @property
    def files(self) -> list[tuple[Path, str]]:
        """Each one's path and name."""
        folder = stored.local_folder(f"uploads/{self.folder}")
        return [(folder / str(number), name) for number, name in enumerate(self.names)]


def upload_files(
    member: Membership,
    files: Iterable[File],
    columns: Columns = UNCHOSEN,
    *,
    as_set: bool = False,
    only: Only | None = None,
) -> Job:
    return import_staged(member, stage_files(member, files), columns, as_set=as_set, only=only)


def stage_files(member: Membership, files: Iterable[File]) -> StagedFiles:
    require_importer(member)
    require_within_limit(files := list(files))
    UPLOADS.spend(member.user_id)
    return _store(files)


def import_staged(
    member: Membership,
    staged: StagedFiles,
    columns: Columns = UNCHOSEN,
    *,
    as_set: bool = False,
    only: Only | None = None,
) -> Job:
    """With `as_set`, the labelled rows become one evaluation set."""
    require_importer(member)
    if as_set:
        member.require_admin()
    if not default_storage.exists(f"uploads/{staged.folder}/0"):
        raise Refusal(_("No table is waiting for its columns. Upload it again."))
    return _start(
        member.project,
        member.project.task.importing.job_name,
        staged,
        member.user,
        columns=dict(columns),
        as_set=as_set,
        only=dict(only or {}),
    )


def upload_model(admin: Membership, file: File) -> Job:
    admin.require_admin()
    UPLOADS.spend(admin.user_id)
    return _start(admin.project, Job.Task.IMPORT_MODEL, _store([file]), admin.user)


def start_import(project: Project, files: Iterable[File], user: User | None = None) -> Job:
    return _start(project, project.task.importing.job_name, _store(list(files)), user)


def _store(files: Sequence[File]) -> StagedFiles:
    folder = uuid4().hex
    try:
        # Stored by number, so that no name from outside becomes a path.
        for number, file in enumerate(files):
            default_storage.save(f"uploads/{folder}/{number}", file)
        stored.make_durable(f"uploads/{folder}")
    except OSError as error:
        stored.delete(f"uploads/{folder}")
        text = _("The server could not store the upload, so nothing was added: %(cause)s.")
        raise Refusal(text % {"cause": error.strerror}) from error
    return StagedFiles(folder, [file.name or "" for file in files])


@transaction.atomic
def _start(
    project: Project, job_name: str, staged: StagedFiles, user: User | None, **asked: object
) -> Job:
    names = staged.names
    if user:
        shown = ", ".join(names[:NAMES_RECORDED]) + "…" * (len(names) > NAMES_RECORDED)
        template = gettext_noop("Uploaded files (%(count)d): %(names)s")
        member = project.memberships.get(user=user)
        record_event(Event.Category.IMPORT, member, template, count=len(names), names=shown)
    return start(project.lineage, job_name, user, uploads=staged.folder, names=names, **asked)
