"""What every download goes through."""

from tempfile import TemporaryFile
from typing import IO

from django.conf import settings

from annotate.actions.promote import require_whole
from annotate.actions.record import record
from annotate.actions.throttle import EXPORTS
from annotate.models import Event, Membership
from models_app.bundles import pack
from models_app.models import ModelVersion
from models_app.problems import gettext_noop


def begin_export(member: Membership, name: str) -> None:
    EXPORTS.spend(member.user_id)
    record(Event.Kind.EXPORT, member, gettext_noop("Downloaded %(name)s."), name=name)


def export_version(admin: Membership, version: ModelVersion) -> tuple[str, IO[bytes]]:
    """A file name, and an open ZIP that is deleted when it is closed."""
    admin.require_admin()
    require_whole(version)
    name = f"{version.lineage.kind}-model-{version.number}.zip"
    begin_export(admin, name)
    file = TemporaryFile(dir=settings.RIYU_HOME)  # noqa: SIM115
    pack(version.path, file)
    file.seek(0)
    return name, file
