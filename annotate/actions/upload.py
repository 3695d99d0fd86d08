"""Takes files in for the worker to import."""

import shutil
from collections.abc import Iterable
from uuid import uuid4

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.core.files import File
from django.utils.translation import gettext as _

from annotate.models import Membership, Project, User
from models_app.jobs.queue import start
from models_app.models import Job


def require_importer(member: Membership) -> None:
    if not member.may_import:
        raise PermissionDenied(_("Only admins and practitioners can add texts."))


def upload(member: Membership, files: Iterable[File]) -> Job:
    require_importer(member)
    return start_import(member.project, files, member.user)


def start_import(project: Project, files: Iterable[File], user: User | None = None) -> Job:
    folder = settings.RIYU_HOME / "uploads" / uuid4().hex
    folder.mkdir(parents=True)
    names = []
    # Stored by number, so that no name from outside becomes a path.
    for number, file in enumerate(files):
        with (folder / str(number)).open("wb") as stored:
            shutil.copyfileobj(file, stored)
        names.append(file.name)
    task = Job.Task.IMPORT_JUDGMENTS if project.is_gist else Job.Task.IMPORT_CORPUS
    return start(project.lineage, task, user, uploads=folder.name, names=names)
