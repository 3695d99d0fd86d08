from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from annotate.actions.record_event import record_event
from annotate.actions.refusals import Refusal
from annotate.models import Event, Membership
from annotate.tasks.gist.erase_judgment import erasable_texts
from models_app.jobs.queue import start_once
from models_app.models import Job
from models_app.problems import gettext_noop

MOST_ERASED = 10_000


@transaction.atomic
def request_erasures(admin: Membership, keys: Iterable[int]) -> Job:
    """Of the judgments that the admin saw in a preview. One that has gone since is passed over."""
    admin.require_admin()
    found = erasable_texts(admin.project).filter(pk__in=list(keys)).order_by("pk")
    if not (chosen := list(found.values_list("pk", flat=True))):
        raise Refusal(_("No judgment of this project was chosen, so nothing is erased."))
    template = gettext_noop("Asked to erase withdrawn judgments: %(count)d.")
    record_event(Event.Category.ERASURE, admin, template, count=len(chosen))
    return start_once(admin.project.lineage, Job.Task.ERASE_WITHDRAWN, admin.user, items=chosen)
