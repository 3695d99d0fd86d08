"""The stage that holds an ensemble: its opinion, calibrated, and mixed with the opinion below."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Protocol

from models_app.gist.calibration import Calibration
from models_app.gist.documents import Document
from models_app.gist.stages import Opinion
from models_app.progress import Progress


class Ensemble(Protocol):
    # Names the class that reads its folder.
    family: ClassVar[str]

    @property
    def threshold(self) -> float: ...

    def poll(self, documents: Sequence[Document], progress: Progress) -> list[Opinion]: ...

    def write(self, folder: Path) -> None: ...


@dataclass(frozen=True, eq=False)
class Blend:
    ensemble: Ensemble
    taught: dict[str, int]
    calibration: Calibration = field(default_factory=Calibration)
    # Its share of the mixture, by kind; "" stands for every other kind.
    trust: dict[str, float] = field(default_factory=lambda: {"": 1.0})

    def revise(
        self, documents: Sequence[Document], below: Sequence[Opinion] | None, progress: Progress
    ) -> list[Opinion]:
        return self.mix(documents, self.ensemble.poll(documents, progress), below)

    def mix(
        self, documents: Sequence[Document], own: Sequence[Opinion], below: Sequence[Opinion] | None
    ) -> list[Opinion]:
        mixed = []
        for at, (document, opinion) in enumerate(zip(documents, own, strict=True)):
            odds = self.calibration.apply(opinion.log_odds)
            if below:
                trust = self.trust.get(document.kind, self.trust[""])
                odds = trust * odds + (1 - trust) * below[at].log_odds
            mixed.append(Opinion(odds, opinion.votes))
        return mixed
