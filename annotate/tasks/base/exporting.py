"""What a task's exports hold."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from annotate.actions.refusals import Refusal
from annotate.formats.answers import FileAnswer
from annotate.formats.exports.layout import ExportLayout
from annotate.formats.marks import Mark
from annotate.models import Item, Membership, Project, Review
from models_app.jobs.perform import Run
from models_app.models import Job

if TYPE_CHECKING:
    from rest_framework.serializers import Field


class Exporting:
    """As it stands, a row is a document's id and text, with a label."""

    # How many items are read at once, and what is read with each.
    batch_size = 500
    related: tuple[str, ...] = ()
    # The export page, which may fill in the blocks of this one.
    template = "shared/exports.html"
    # What the task writes beside labels: for each format, the words that the API's schema uses.
    document_formats: Mapping[str, str] = {}
    # Those of them that hold people's answers, and so are only for admins.
    admin_formats: tuple[str, ...] = ()

    def layout(self, project: Project) -> ExportLayout:
        """How labels are written in each format. It is asked for in English."""
        return ExportLayout(project.task.labels.values)

    def item_fields(self, item: Item, *, everyone: bool) -> dict[str, Any]:
        """With `id` and `text`, under the names that the task's import reads."""
        document = item.document
        return {"id": document.external_id or document.digest, "text": document.text}

    def confirmed_answer(self, item: Item) -> FileAnswer:
        return FileAnswer(Mark(""), item.label)

    def given_answer(self, item: Item, review: Review, mark: Mark) -> FileAnswer:
        return FileAnswer(mark, review.label, review.spans)

    def page_context(self, member: Membership, request: HttpRequest) -> dict[str, Any]:
        """Anything more that `template` shows."""
        return {}

    # Only a task with `document_formats` needs the rest.

    def document_options(self) -> "dict[str, Field[Any, Any, Any, Any]]":
        """The fields that the API takes beside the format."""
        return {}

    def start_document(self, member: Membership, options: Mapping[str, Any]) -> Job:
        raise Refusal(_("This project has no export in that format."))

    def write_document(self, run: Run, member: Membership, path: Path) -> None:
        """In the job that `start_document` started."""
        raise NotImplementedError
