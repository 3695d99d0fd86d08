"""Takes in a list of withdrawn judgments, which then waits for its preview."""

from django.core.files import File
from django.utils.translation import gettext as _

from annotate.actions.files.upload_files import StagedFiles, stage_files
from annotate.actions.refusals import Refusal
from annotate.formats.limits import MEGABYTE
from annotate.models import Membership

# It is read within a request.
MOST_BYTES = 50 * MEGABYTE


def stage_list(admin: Membership, file: File) -> StagedFiles:
    admin.require_admin()
    if file.size > MOST_BYTES:
        text = _("A list may hold %(most)d MB. Split it, and apply each part.")
        raise Refusal(text % {"most": MOST_BYTES // MEGABYTE})
    return stage_files(admin, [file])
