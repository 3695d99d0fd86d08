"""While people label, proposals far down the queue may lag, so that the workers can rest.

They are brought up to date once the labelling pauses.
"""

from datetime import timedelta

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from annotate.models import Project
from models_app.jobs.queue import start_once
from models_app.models import Job, ModelVersion

LONGEST_LAG = timedelta(hours=1)
PAUSE = timedelta(minutes=10)
# In the `resume_point` of a refresh that left some proposals as they were.
PUT_OFF = "put_off"


def versions_recent_enough(project: Project, in_use: ModelVersion) -> list[ModelVersion]:
    """The version in use, and any quick updates before it whose proposals may stay for now."""
    if not in_use.is_quick_update or project.lineage.chosen_by_hand:
        return [in_use]
    if not _is_being_labelled(project):
        return [in_use]
    earlier = project.lineage.versions.filter(
        details__builds_on=in_use.base_number,
        number__lt=in_use.number,
        created_at__gt=timezone.now() - LONGEST_LAG,
    )
    return [in_use, *earlier.only("pk", "lineage")]


def resume_refreshes() -> None:
    refreshes = Job.objects.filter(lineage=OuterRef("lineage"), task=Job.Task.PROPOSE)
    latest = Project.objects.values(job=Subquery(refreshes.order_by("-pk").values("pk")[:1]))
    put_off = Job.objects.filter(
        pk__in=latest, status=Job.Status.DONE, resume_point__has_key=PUT_OFF
    )
    for job in put_off:
        if not _is_being_labelled(job.lineage.project):
            start_once(job.lineage, Job.Task.PROPOSE)


def _is_being_labelled(project: Project) -> bool:
    now = timezone.now()
    # A time far ahead is from before the clock was set back.
    return project.items.filter(confirmed_at__range=(now - PAUSE, now + PAUSE)).exists()
