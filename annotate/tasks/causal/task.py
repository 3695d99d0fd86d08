from django.utils.translation import gettext_lazy as _

from annotate.tasks.base.task import Task


class CausalTask(Task):
    kind = "causal"
    title = _("Japanese causal pairs")

    answers_class = "annotate.tasks.causal.answers.CausalAnswers"
    pages_class = "annotate.tasks.causal.pages.CausalPages"
    importing_class = "annotate.tasks.causal.importing.CausalImporting"
    exporting_class = "annotate.tasks.causal.exporting.CausalExporting"
    training_class = "annotate.tasks.causal.training.CausalTraining"
