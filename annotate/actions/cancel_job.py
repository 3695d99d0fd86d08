from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from annotate.models import Membership
from models_app.jobs.leases import cancel
from models_app.models import Job


def request_cancellation(member: Membership, job: Job) -> None:
    if not member.is_admin and job.started_by != member.user:
        raise PermissionDenied(_("Only an admin can cancel someone else's job."))
    cancel(job)
