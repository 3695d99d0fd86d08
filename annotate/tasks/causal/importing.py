import re
from collections.abc import Callable, Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from annotate.models import Document, Item, Project
from annotate.tasks.base.importing import Importing
from models_app.causal.plain_text import plain


class CausalImporting(Importing):
    reader_class = "annotate.tasks.causal.formats.upload_reader.CausalUploadReader"
    importer_class = "annotate.tasks.causal.import_corpus.CorpusImporter"
    undoing_class = "annotate.tasks.causal.undoing.CausalUndoing"

    template = "causal/upload.html"
    columns = {
        "text": _("Text"),
        "cause": _("Cause"),
        "connective": _("Connective"),
        "effect": _("Effect"),
    }
    text_column_needed = _("Choose the column of the text, or those of the cause and the effect.")

    def items_with_id(self, project: Project, name: str) -> QuerySet[Item]:
        """An export gives each pair its key as an id."""
        keyed = list(project.pairs.filter(key=name).values_list("pk", flat=True))
        return Item.objects.filter(pk__in=keyed) | super().items_with_id(project, name)

    def source_test(self, project: Project, items: QuerySet[Item]) -> Callable[[str], object]:
        """Any text that holds the sentence of a pair."""
        pairs = project.pairs.filter(item__in=items).select_related("item__document")
        sentences = re.compile("|".join(re.escape(one.wording(one.sentence)) for one in pairs))
        return lambda text: sentences.search(plain(text))

    def hold_out(self, documents: Iterable[int]) -> None:
        """A bootstrap reads every other document."""
        Document.objects.filter(pk__in=documents).update(held_out=True)
