"""An item with its answers, as every writer takes it, and as the flat rows that most write."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from annotate.formats.answers import Answer


class Origin(Enum):
    """How an answer or a label came about."""

    ASSISTED = auto()
    BLIND = auto()
    IMPORTED = auto()
    IMPORTED_LABEL = auto()
    OFFICIAL = auto()


@dataclass(frozen=True)
class Entry:
    # The text and what is known about it, under the names that the readers take.
    about: dict[str, Any]
    # An answer with no annotator is the confirmed label.
    answers: list[Answer]
    # Of everything that they rest on.
    origins: list[Origin]

    @property
    def is_gist(self) -> bool:
        return "cause" not in self.about


def remarks(entry: Entry, answer: Answer) -> dict[str, Any]:
    mark = answer.mark
    fields: dict[str, Any] = {"wording": mark.wording} if entry.is_gist else {}
    if mark.annotator:
        fields |= {"annotator": mark.annotator, "comment": mark.comment}
        fields |= {"unsure": mark.unsure, "seconds": round(float(mark.seconds), 1) or None}
    return fields


def flat_rows(entries: Iterable[Entry]) -> Iterator[dict[str, Any]]:
    for entry in entries:
        for answer in entry.answers:
            label: dict[str, Any] = {"label": answer.label}
            if entry.is_gist:
                label |= {"spans": answer.spans, "gist": answer.reads}
            yield (
                {k: v for k, v in entry.about.items() if k != "gist"}
                | label
                | remarks(entry, answer)
            )
