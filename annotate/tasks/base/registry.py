"""The tasks of this installation, which the setting `TASKS` names."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.utils.module_loading import import_string

from annotate.tasks.base.task import Task

if TYPE_CHECKING:
    from models_app.models import Job


def all_tasks() -> list[Task]:
    return [_task_at(path) for path in settings.TASKS]


def task_of_kind(kind: str) -> Task:
    return {task.kind: task for task in all_tasks()}[kind]


def first_kind() -> str:
    return all_tasks()[0].kind


def kind_choices() -> list[tuple[str, Any]]:
    return [(task.kind, task.title) for task in all_tasks()]


def label_choices() -> list[tuple[str, Any]]:
    """Every task's labels. They share the same columns, so no two tasks may use one value."""
    return [choice for task in all_tasks() for choice in task.label_choices]


@cache
def _task_at(path: str) -> Task:
    return import_string(path)()


def starter_of_kind(kind: str, name: str = "") -> Path | None:
    """None for a line of models that is no task's own, such as a generator's."""
    task = next((task for task in all_tasks() if task.kind == kind), None)
    return task.other_starters.get(name, task.starter) if task else None


def job_module(job: "Job") -> str:
    """The module whose `run` does the job: the task's own if it names one, or else the loop's."""
    name = "import_files" if job.task in job.IMPORTS else job.task
    return task_of_kind(job.lineage.kind).jobs.get(job.task, f"annotate.jobs.{name}")
