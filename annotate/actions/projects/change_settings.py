from typing import Any

from django.db import transaction

from annotate.actions.outcomes.store_outcome import recount_outcomes
from annotate.actions.queue.create_check_items import create_check_items
from annotate.actions.versions.request_training import request_training
from annotate.models import Membership
from annotate.tasks.base.registry import all_tasks


@transaction.atomic
def change_settings(admin: Membership, **settings: Any) -> None:
    """Settings that belong to another task are ignored."""
    admin.require_admin()
    project = admin.project
    project.lock()
    foreign = {name for task in all_tasks() for name in task.settings.own_names}
    foreign -= set(project.task.settings.own_names)
    before = {
        name: getattr(project, name)
        for name, value in settings.items()
        if name not in foreign and getattr(project, name) != value
    }
    for name in before:
        setattr(project, name, settings[name])
    project.save()
    if "labels_required" in before:
        recount_outcomes(project)
    if before.keys() & {"recipe", "recipe_changes"}:
        request_training(project, admin.user)
    project.task.settings.follow_changes(admin, before)
    create_check_items(project)
