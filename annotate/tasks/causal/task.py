from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from annotate.tasks.base.task import Task
from annotate.tasks.causal.labels import PairLabel
from models_app.core.cards import STARTERS

if TYPE_CHECKING:
    from annotate.models import Project


class CausalTask(Task):
    kind = "causal"
    title = _("Japanese causal pairs")
    labels = PairLabel
    faulty_label = PairLabel.BAD_SPLIT
    text_language, text_class = "ja", "with-japanese"
    related = ("pair", "document")

    models_modules = ("annotate.tasks.causal.models",)
    urls_module = "annotate.tasks.causal.urls"
    api_urls_module = "annotate.tasks.causal.api_urls"

    answers_class = "annotate.tasks.causal.answers.CausalAnswers"
    queueing_class = "annotate.tasks.causal.queueing.CausalQueueing"
    drawing_class = "annotate.tasks.causal.drawing.CausalDrawing"
    settings_class = "annotate.tasks.causal.settings.CausalSettings"
    api_class = "annotate.tasks.causal.api.CausalApi"
    pages_class = "annotate.tasks.causal.pages.CausalPages"
    importing_class = "annotate.tasks.causal.importing.CausalImporting"
    exporting_class = "annotate.tasks.causal.exporting.CausalExporting"
    training_class = "annotate.tasks.causal.training.CausalTraining"
    reporting_class = "annotate.tasks.causal.reporting.CausalReporting"
    upkeep_class = "annotate.tasks.causal.upkeep.CausalUpkeep"
    demonstration_class = "annotate.tasks.causal.demonstration.CausalDemonstration"

    starter = STARTERS / "causal"
    has_quick_updates = True
    other_starters = {"common_sense": STARTERS / "causal_common_sense"}
    jobs = {
        "file_events": "annotate.tasks.causal.database.file_stored_pairs",
        "bootstrap": "annotate.tasks.causal.runs.run_bootstrap",
        "mine": "annotate.tasks.causal.mine_documents",
    }

    def starter_name(self, project: "Project") -> str:
        return project.meaning if project.meaning in self.other_starters else ""
