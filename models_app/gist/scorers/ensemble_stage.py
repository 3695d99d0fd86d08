"""The stage that holds an ensemble: its opinion, calibrated, and mixed with the opinion below."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import ClassVar, Protocol

from models_app.gist.features.documents import ParsedDocument
from models_app.gist.scorers.calibration import Calibration
from models_app.gist.scorers.stages import Opinion
from models_app.progress import Progress


class Ensemble(Protocol):
    # Names the class that reads its folder.
    family: ClassVar[str]

    @property
    def threshold(self) -> float: ...

    def score(self, documents: Sequence[ParsedDocument], progress: Progress) -> list[Opinion]: ...

    def write(self, folder: Path) -> None: ...


@dataclass(frozen=True, eq=False)
class EnsembleStage:
    ensemble: Ensemble
    taught: dict[str, int]
    calibration: Calibration = field(default_factory=Calibration)
    # Its share of the mixture, by category; "" stands for every other one.
    blend_weights: dict[str, float] = field(default_factory=lambda: {"": 1.0})

    def revise(
        self,
        documents: Sequence[ParsedDocument],
        below: Sequence[Opinion] | None,
        progress: Progress,
    ) -> list[Opinion]:
        return self.mix(documents, self.ensemble.score(documents, progress), below)

    def mix(
        self,
        documents: Sequence[ParsedDocument],
        own: Sequence[Opinion],
        below: Sequence[Opinion] | None,
    ) -> list[Opinion]:
        mixed = []
        for at, (document, opinion) in enumerate(zip(documents, own, strict=True)):
            odds = self.calibration.apply(opinion.log_odds)
            if below:
                weight = self.blend_weights.get(document.category, self.blend_weights[""])
                odds = weight * odds + (1 - weight) * below[at].log_odds
            mixed.append(
                replace(below[at] if below else opinion, log_odds=odds, votes=opinion.votes)
            )
        return mixed
