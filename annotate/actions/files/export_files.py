"""What every download goes through."""

from datetime import timedelta
from tempfile import TemporaryFile
from typing import IO
from uuid import uuid4

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.core.files.storage import default_storage
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotate.actions.people.rate_limits import EXPORTS
from annotate.actions.record_event import record_event
from annotate.actions.refusals import Refusal
from annotate.actions.versions.promote_version import require_undamaged
from annotate.blindness import note_outcomes_shown
from annotate.models import Event, Membership, Project
from annotate.reports.export_entries import exported_items
from models_app import stored
from models_app.bundles import pack
from models_app.jobs.leases import cancel
from models_app.jobs.queue import start
from models_app.models import Job, ModelVersion
from models_app.problems import gettext_noop

KEPT_FOR = timedelta(days=1)
# Those of labels, which every task has.
FORMATS = {
    "jsonl": gettext_lazy("JSON Lines, for datasets.load_dataset and other programs"),
    "csv": "CSV",
    "xlsx": "Excel",
    "label_studio": gettext_lazy("Label Studio JSON, with its labelling configuration"),
    "doccano": "doccano JSONL",
}
SCOPES = {
    "confirmed": gettext_lazy("Confirmed labels only"),
    "everyone": gettext_lazy("Every person's answers"),
}


def require_exporter(member: Membership) -> None:
    if not member.may_import:
        raise PermissionDenied(_("Only admins and practitioners can export."))


def begin_download(member: Membership, name: str) -> None:
    """Of a file that is written as it is sent."""
    EXPORTS.spend(member.user_id)
    _record_download(member, name)


def _record_download(member: Membership, name: str) -> None:
    record_event(Event.Category.EXPORT, member, gettext_noop("Downloaded %(name)s."), name=name)


def export_version(admin: Membership, version: ModelVersion) -> tuple[str, IO[bytes]]:
    """A file name, and an open ZIP that is deleted when it is closed."""
    admin.require_admin()
    require_undamaged(version)
    name = f"{version.lineage.kind}-model-{version.number}.zip"
    EXPORTS.spend(admin.user_id)
    file = TemporaryFile(dir=settings.RIYU_HOME)  # noqa: SIM115
    pack(version.path, file)
    file.seek(0)
    _record_download(admin, name)
    return name, file


def export_labels(admin: Membership, file_format: str, *, everyone: bool) -> Job:
    admin.require_admin()
    note_outcomes_shown(admin)
    if not exported_items(admin, everyone=everyone).exists():
        raise Refusal(_("There are no such labels to export yet."))
    name = f"{admin.project.kind}-{'answers' if everyone else 'labels'}-{file_format}.zip"
    return start_export(admin, name, format=file_format, everyone=everyone)


def start_export(member: Membership, name: str, **asked: object) -> Job:
    EXPORTS.spend(member.user_id)
    record_event(
        Event.Category.EXPORT, member, gettext_noop("Made the export %(name)s."), name=name
    )
    lineage = member.project.lineage
    return start(lineage, Job.Task.EXPORT, member.user, export=uuid4().hex, name=name, **asked)


def own_exports(member: Membership) -> QuerySet[Job]:
    """An export holds what its maker may see, so nobody else gets it."""
    recent = member.project.lineage.jobs.filter(created_at__gt=timezone.now() - KEPT_FOR)
    return recent.filter(task=Job.Task.EXPORT, started_by=member.user_id)


def exported_file(member: Membership, job: Job) -> tuple[str, IO[bytes]]:
    asked = job.arguments
    require_exporter(member)
    if asked["format"] in (*FORMATS, *member.project.task.exporting.admin_formats):
        member.require_admin()
    if job.status != Job.Status.DONE:
        raise Refusal(_("This export is not finished."))
    if not default_storage.exists(path := f"exports/{asked['export']}/{asked['name']}"):
        raise Refusal(_("This export has been deleted. Make it again."))
    file = default_storage.open(path)
    _record_download(member, asked["name"])
    return asked["name"], file


def withdraw_exports(project: Project) -> None:
    """When something that they may hold is erased."""
    jobs = project.lineage.jobs.filter(task=Job.Task.EXPORT)
    for job in jobs.filter(status__in=Job.UNFINISHED):
        cancel(job)
    kept = {folder.removeprefix("exports/") for folder in stored.folders_in("exports")}
    for name in kept.intersection(job.arguments["export"] for job in jobs):
        stored.delete_on_commit(f"exports/{name}")
