from typing import Any

from django.utils.translation import gettext_lazy as _

from annotate.models import Membership, Project
from annotate.sample_texts import sample_guidelines
from annotate.tasks.base.settings import ProjectSettings
from annotate.tasks.gist.queueing import order_judgments
from models_app.jobs.queue import start_once
from models_app.models import Job


class GistSettings(ProjectSettings):
    own_names = (
        *("recipe_changes", "draft_recipe", "draft_changes"),
        *("favour_recall", "priority_first", "contested_first", "sign_off"),
    )
    defaults = {"priority_first": True}
    form_fields = ("check_percent", "sign_off")
    no_checks_warning = _("Check items are made from judgments with an official gist. Import some.")

    def follow_changes(self, admin: Membership, before: dict[str, Any]) -> None:
        project = admin.project
        if before.keys() & {"priority_first", "contested_first", "blind_percent"}:
            order_judgments(project, project.items.all())
        if "favour_recall" in before:
            start_once(project.lineage, Job.Task.PROPOSE, admin.user)
        if before.keys() & {"draft_recipe", "draft_changes"}:
            request_drafts(project)

    def default_guidelines(self, project: Project) -> str:
        return sample_guidelines("gist")


def request_drafts(project: Project) -> None:
    if project.draft_recipe:
        start_once(project.lineage, Job.Task.DRAFT)
