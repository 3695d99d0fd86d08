from collections.abc import Callable

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from annotate.actions.files.upload_files import Only, StagedFiles
from annotate.models import Item, Membership, Project
from annotate.near_duplicates import Copies
from annotate.tasks.base.importing import Importing
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.selection_form import SelectionForm
from models_app.models import Job


class GistImporting(Importing):
    reader_class = "annotate.tasks.gist.formats.upload_reader.GistUploadReader"
    importer_class = "annotate.tasks.gist.import_judgments.JudgmentImporter"
    undoing_class = "annotate.tasks.gist.undoing.GistUndoing"

    job_name = Job.Task.IMPORT_JUDGMENTS
    template = "gist/upload.html"
    selection_form = SelectionForm
    columns = {
        "text": _("Full text"),
        "gist": _("Gist"),
        "court": _("Court"),
        "number": _("Case number"),
        "date": _("Date"),
        "title": _("Title"),
        "spans": _("Spans"),
    }

    def divert_upload(
        self, request: HttpRequest, member: Membership, staged: StagedFiles, only: Only
    ) -> HttpResponse | None:
        from annotate.tasks.gist.withdrawn.dropped_list import divert_list

        return divert_list(request, member, staged, only)

    def source_test(self, project: Project, items: QuerySet[Item]) -> Callable[[str], object]:
        """Any near copy of a judgment."""
        return Copies(items.values_list("pk", "document__text")).of

    def forget_proposal(self, item: Item) -> None:
        Judgment.objects.filter(item=item).update(scores=[], draft="", disagreement=0)
