"""Compares the gists of a batch before its import takes the write lock.

Two very long gists take seconds. Storing each answer then finds its measures in the cache.
"""

from annotate.formats.answers import FileAnswer
from annotate.models import Document, Item
from annotate.tasks.gist.compare_gists import measure_overlap
from models_app.spans import Span


class BatchComparisons:
    def __init__(self) -> None:
        # By the digest of a document: the gists that its next answer will be compared with.
        self.gists: dict[str, list[list[Span]]] = {}

    def prepare(self, document: Document, item: Item | None, answers: list[FileAnswer]) -> None:
        """For a new judgment there is no item yet, and the document is not saved."""
        for answer in (one for one in answers if one.mark.annotator):
            if document.digest not in self.gists:
                stored = item.reviews.answered().select_related("decision") if item else ()
                self.gists[document.digest] = [review.spans for review in stored]
            for other in self.gists[document.digest]:
                measure_overlap(document, answer.spans, other)
            self.gists[document.digest].append(answer.spans)
