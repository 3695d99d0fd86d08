"""A kind of work that runs through the loop, as the parts that the loop asks for."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.db.models import TextChoices
from django.utils.module_loading import import_string

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise

    from annotate.models import Project
    from annotate.tasks.base.answers import Answers
    from annotate.tasks.base.api import Api
    from annotate.tasks.base.demonstration import Demonstration
    from annotate.tasks.base.drawing import Drawing
    from annotate.tasks.base.exporting import Exporting
    from annotate.tasks.base.importing import Importing
    from annotate.tasks.base.pages import Pages
    from annotate.tasks.base.queueing import Queueing
    from annotate.tasks.base.reporting import Reporting
    from annotate.tasks.base.settings import ProjectSettings
    from annotate.tasks.base.training import Training
    from annotate.tasks.base.upkeep import Upkeep


class Task:
    """Each part is named by a dotted path and loaded on first use.

    The web server therefore starts without the libraries that read files or train models.
    """

    # What a project stores, and the API shows, to name its task.
    kind: str
    title: "_StrOrPromise"
    # What an answer can say. A value has ten characters at most.
    labels: type[TextChoices]
    # The label, if any, that calls the item itself faulty. A set replaces such an item.
    faulty_label: str | None = None
    # The items' language, and the CSS class that gives it its typeface.
    text_language = ""
    text_class = ""
    # What to select along with an item in order to show it.
    related: tuple[str, ...] = ("document",)

    # The modules, if it has them, of the task's own tables, pages and API endpoints. The last two
    # hold `urlpatterns`, which are served under a project's address.
    models_modules: tuple[str, ...] = ()
    urls_module = ""
    api_urls_module = ""

    # These parts work as they are for a task that gives each text one label.
    answers_class = "annotate.tasks.base.answers.Answers"
    queueing_class = "annotate.tasks.base.queueing.Queueing"
    drawing_class = "annotate.tasks.base.drawing.Drawing"
    settings_class = "annotate.tasks.base.settings.ProjectSettings"
    pages_class = "annotate.tasks.base.pages.Pages"
    api_class = "annotate.tasks.base.api.Api"

    importing_class = "annotate.tasks.base.importing.Importing"
    exporting_class = "annotate.tasks.base.exporting.Exporting"
    training_class: str
    reporting_class: str
    upkeep_class = "annotate.tasks.base.upkeep.Upkeep"
    # Empty for a task with no project in the demonstration.
    demonstration_class = ""

    # The saved model that a new project begins with.
    starter: Path
    # Whether its training has an updater. Requests ask this, and must not load that part.
    has_quick_updates = False
    # Those that it may begin with instead, by the name that `starter_name` gives.
    other_starters: dict[str, Path] = {}
    # The jobs that only this task has: for each name, the module whose `run` does it.
    jobs: dict[str, str] = {}

    @property
    def label_choices(self) -> list[tuple[str, Any]]:
        return self.labels.choices

    def starter_name(self, project: "Project") -> str:
        """Which of `other_starters` suits the project's settings. Empty for the usual one."""
        return ""

    @cached_property
    def answers(self) -> "Answers":
        return _load(self.answers_class)

    @cached_property
    def queueing(self) -> "Queueing":
        return _load(self.queueing_class)

    @cached_property
    def drawing(self) -> "Drawing":
        return _load(self.drawing_class)

    @cached_property
    def settings(self) -> "ProjectSettings":
        return _load(self.settings_class)

    @cached_property
    def api(self) -> "Api":
        return _load(self.api_class)

    @cached_property
    def pages(self) -> "Pages":
        return _load(self.pages_class)

    @cached_property
    def importing(self) -> "Importing":
        return _load(self.importing_class)

    @cached_property
    def exporting(self) -> "Exporting":
        return _load(self.exporting_class)

    @cached_property
    def training(self) -> "Training":
        return _load(self.training_class)

    @cached_property
    def reporting(self) -> "Reporting":
        return _load(self.reporting_class)

    @cached_property
    def upkeep(self) -> "Upkeep":
        return _load(self.upkeep_class)

    @cached_property
    def demonstration(self) -> "Demonstration | None":
        return _load(self.demonstration_class) if self.demonstration_class else None


def _load(path: str) -> Any:
    return import_string(path)()
