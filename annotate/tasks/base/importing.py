"""How a task's files are read and stored, and how an import is taken back."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _

from annotate.models import Item, Membership, Project
from models_app.models import Job

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise

    from annotate.actions.files.upload_files import Only, StagedFiles
    from annotate.formats.upload_reader import UploadReader
    from annotate.tasks.base.importer import Importer
    from annotate.tasks.base.undoing import Undoing
    from models_app.jobs.perform import Run


class Importing:
    """As it stands, a row is one item, with `id`, `text`, and maybe `label` and `annotator`."""

    # Each is loaded on first use, since it may need the libraries of documents or models.
    reader_class = "annotate.formats.upload_reader.UploadReader"
    importer_class = "annotate.tasks.base.importer.Importer"
    undoing_class = "annotate.tasks.base.undoing.Undoing"

    # What its imports are called in the list of jobs: one of `Job.IMPORTS`.
    job_name: str = Job.Task.IMPORT_CORPUS
    # The upload page, which may fill in the blocks of this one.
    template = "shared/imports/upload.html"
    # Its fields, each a list of words, let a person take only part of an upload.
    selection_form: type[forms.Form] = forms.Form
    # The fields that a person can choose a column for, beside id, annotator and label.
    columns: Mapping[str, "_StrOrPromise"] = {"text": _("Text")}
    text_column_needed: "_StrOrPromise" = _("Choose the column of the full text.")

    def reader(self, project: Project) -> "UploadReader":
        return import_string(self.reader_class)(project.task.labels.values)

    def importer(self, run: "Run", project: Project) -> "Importer":
        return import_string(self.importer_class)(run, project)

    def divert_upload(
        self, request: HttpRequest, member: Membership, staged: "StagedFiles", only: "Only"
    ) -> HttpResponse | None:
        """Takes over an upload that holds something else than texts to add."""
        return None

    @cached_property
    def undoing(self) -> "Undoing":
        return import_string(self.undoing_class)()

    def items_with_id(self, project: Project, name: str) -> QuerySet[Item]:
        """Those that a row of labels without a text may mean."""
        documents = project.documents.filter(external_id=name).values_list("pk", flat=True)
        return Item.objects.filter(document__in=list(documents[:100]))

    # The rest serves the evaluation sets that an import brings.

    def source_test(self, project: Project, items: QuerySet[Item]) -> Callable[[str], object]:
        """A function that says whether a document's text gives one of these items away."""
        return set(items.values_list("document__text", flat=True)).__contains__

    def hold_out(self, documents: Iterable[int]) -> None:
        """Keeps documents from any training that reads them without their labels."""

    def forget_proposal(self, item: Item) -> None:
        """Clears whatever the task stores of a proposal beside the item's own fields."""
