from django.utils.translation import gettext_lazy as _

from annotate.tasks.base.task import Task
from annotate.tasks.gist.labels import GistLabel
from models_app.core.cards import STARTERS


class GistTask(Task):
    kind = "gist"
    title = _("Gists of Taiwanese judgments")
    labels = GistLabel
    text_language, text_class = "zh-Hant", "with-chinese"
    related = ("judgment",)

    models_modules = (
        "annotate.tasks.gist.models",
        "annotate.tasks.gist.precedent.models",
        "annotate.tasks.gist.triage.models",
        "annotate.tasks.gist.digest.models",
        "annotate.tasks.gist.sign_off.models",
    )
    urls_module = "annotate.tasks.gist.urls"
    api_urls_module = "annotate.tasks.gist.api_urls"

    answers_class = "annotate.tasks.gist.answers.GistAnswers"
    queueing_class = "annotate.tasks.gist.queueing.GistQueueing"
    drawing_class = "annotate.tasks.gist.drawing.GistDrawing"
    settings_class = "annotate.tasks.gist.settings.GistSettings"
    api_class = "annotate.tasks.gist.api.GistApi"
    pages_class = "annotate.tasks.gist.pages.GistPages"
    importing_class = "annotate.tasks.gist.importing.GistImporting"
    exporting_class = "annotate.tasks.gist.exporting.GistExporting"
    training_class = "annotate.tasks.gist.training.GistTraining"
    reporting_class = "annotate.tasks.gist.reporting.GistReporting"
    upkeep_class = "annotate.tasks.gist.upkeep.GistUpkeep"
    demonstration_class = "annotate.tasks.gist.demonstration.GistDemonstration"

    starter = STARTERS / "gist"
    has_quick_updates = True
    jobs = {
        "draft": "annotate.tasks.gist.write_drafts",
        "erase_withdrawn": "annotate.tasks.gist.withdrawn.erase_withdrawn",
        "read_precedent": "annotate.tasks.gist.precedent.read_precedent",
    }
