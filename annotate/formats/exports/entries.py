"""An item with its answers, as every writer takes it."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from annotate.formats.answers import FileAnswer


class Origin(Enum):
    """How an answer or a label came about."""

    ASSISTED = auto()
    BLIND = auto()
    IMPORTED = auto()
    IMPORTED_LABEL = auto()
    OFFICIAL = auto()


@dataclass(frozen=True)
class ExportEntry:
    # The text and what is known about it, under the names that the readers take.
    about: dict[str, Any]
    # An answer with no annotator is the confirmed label.
    answers: list[FileAnswer]
    # Of everything that they rest on.
    origins: list[Origin]
