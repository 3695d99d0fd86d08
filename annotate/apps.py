from importlib import import_module

from django.apps import AppConfig

from annotate.tasks.base.registry import all_tasks


class AnnotateConfig(AppConfig):
    name = "annotate"

    def ready(self) -> None:
        for task in all_tasks():
            for module in task.models_modules:
                import_module(module)
