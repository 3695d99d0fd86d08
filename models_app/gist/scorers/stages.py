"""A gist model is a stack of stages. Each revises the opinion of those below it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from models_app.gist.features.documents import ParsedDocument
from models_app.progress import Progress, part, silent


@dataclass(frozen=True, eq=False)
class Opinion:
    """What a model makes of one judgment."""

    # For each sentence, the log-odds that it is gist.
    log_odds: np.ndarray
    # Whether each member of the topmost ensemble would propose each sentence. No rows without one.
    votes: np.ndarray
    # The log-odds that the judgment has a gist at all. None from a model that does not triage.
    priority: float | None = None
    # What quick updates add to the two. It comes last, so labels can undo any holding back.
    correction: np.ndarray | float = 0.0
    priority_correction: float = 0.0


class Stage(Protocol):
    @property
    def taught(self) -> dict[str, int]:
        """How many judgments of each category it adds to those of the stages below."""

    def revise(
        self,
        documents: Sequence[ParsedDocument],
        below: Sequence[Opinion] | None,
        progress: Progress,
    ) -> list[Opinion]: ...


def run_stages(
    stages: Sequence[Stage], documents: Sequence[ParsedDocument], progress: Progress = silent
) -> list[Opinion]:
    opinions = None
    for done, stage in enumerate(stages):
        share = part(progress, done / len(stages), (done + 1) / len(stages))
        opinions = stage.revise(documents, opinions, share)
    return opinions or []


def judgments_by_category(stages: Sequence[Stage]) -> Counter[str]:
    return sum((Counter(stage.taught) for stage in stages), Counter())
