from typing import Any

from django.db.models import Q

from annotate.actions.versions.switch_starter import switch_starter
from annotate.models import Item, Membership, Project
from annotate.sample_texts import sample_guidelines
from annotate.tasks.base.settings import ProjectSettings
from annotate.tasks.causal.runs.control_bootstrap import continue_if_reviewed
from models_app.causal.pairs import EXPLICIT
from models_app.jobs.queue import start_once
from models_app.models import Job


class CausalSettings(ProjectSettings):
    own_names = ("meaning", "connectives", "queue_order")
    form_fields = ("check_percent", "meaning")
    defaults = {"blind_percent": 10, "connectives": list(EXPLICIT)}

    def follow_changes(self, admin: Membership, before: dict[str, Any]) -> None:
        if "connectives" in before:
            switch_connectives(admin.project, before["connectives"])
        if "meaning" in before:
            switch_starter(admin)
        is_mixed = admin.project.queue_order == Project.QueueOrder.MIXED
        if "queue_order" in before or (is_mixed and "blind_percent" in before):
            start_once(admin.project.lineage, Job.Task.PROPOSE, admin.user)

    def default_guidelines(self, project: Project) -> str:
        return sample_guidelines(project.meaning)


def switch_connectives(project: Project, before: list[str]) -> None:
    """Unopened pairs leave the queue with their connective, and come back with it."""
    items = project.items.filter(evaluation=None, opened=False)
    wanted = Q(pair__family__in=project.connectives)
    items.filter(~wanted, status=Item.Status.OPEN).update(status=Item.Status.DORMANT)
    woken = items.filter(wanted, status=Item.Status.DORMANT)
    reserved = project.items.filter(status=Item.Status.SET_ASIDE).values("document")
    woken.filter(document__in=reserved).update(status=Item.Status.SET_ASIDE)
    woken.update(status=Item.Status.OPEN)
    continue_if_reviewed(project)
    if set(project.connectives) - set(before):
        start_once(project.lineage, Job.Task.MINE)
        start_once(project.lineage, Job.Task.PROPOSE)
