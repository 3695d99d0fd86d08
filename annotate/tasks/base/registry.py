"""The tasks of this installation, which the setting `TASKS` names."""

from functools import cache

from django.conf import settings
from django.utils.module_loading import import_string

from annotate.tasks.base.task import Task


def all_tasks() -> list[Task]:
    return [_task_at(path) for path in settings.TASKS]


def task_of_kind(kind: str) -> Task:
    return {task.kind: task for task in all_tasks()}[kind]


@cache
def _task_at(path: str) -> Task:
    return import_string(path)()
