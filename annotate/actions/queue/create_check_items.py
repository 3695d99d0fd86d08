"""Makes check items: the answer is known, and the proposal on screen may be wrong on purpose."""

from annotate.models import Item, Project


def create_check_items(project: Project) -> None:
    if project.check_percent:
        project.task.queueing.create_check_items(project)


def create_check_item(project: Project, **fields: object) -> Item:
    return project.items.create(
        status=Item.Status.CHECK, opened=True, proposed_by=project.lineage.active, **fields
    )
