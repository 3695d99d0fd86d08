from django.utils.translation import gettext_lazy as _

from annotate.tasks.base.task import Task


class GistTask(Task):
    kind = "gist"
    title = _("Gists of Taiwanese judgments")

    answers_class = "annotate.tasks.gist.answers.GistAnswers"
    pages_class = "annotate.tasks.gist.pages.GistPages"
    importing_class = "annotate.tasks.gist.importing.GistImporting"
    exporting_class = "annotate.tasks.gist.exporting.GistExporting"
    training_class = "annotate.tasks.gist.training.GistTraining"
