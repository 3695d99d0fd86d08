from importlib import import_module

from django.apps import AppConfig

from annotate.tasks.base.registry import all_tasks


class AnnotateConfig(AppConfig):
    name = "annotate"

    def ready(self) -> None:
        for task in all_tasks():
            if task.models_module:
                import_module(task.models_module)
