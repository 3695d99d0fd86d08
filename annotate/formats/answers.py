"""An answer as a file holds it, on its way in or out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from annotate.formats.marks import Mark
from models_app.spans import Span


@dataclass(frozen=True)
class FileAnswer:
    mark: Mark
    label: str
    spans: list[Span] = field(default_factory=list)
    # For an export: the chosen spans as they read.
    reads: str = ""
    # Whatever else the task makes of the answer.
    details: Mapping[str, Any] = field(default_factory=dict)
