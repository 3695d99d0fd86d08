"""The ensembles that recipes train, behind one face. Each is imported only when it is needed."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from models_app.digests import exact_digest
from models_app.gist.blend import Ensemble
from models_app.gist.calibration import log_odds_of
from models_app.gist.documents import Document, Labelled, fingerprint_of
from models_app.gist.recipes import BestRecipe, EnsembleRecipe
from models_app.gist.stages import Opinion
from models_app.progress import Progress

if TYPE_CHECKING:
    from models_app.gist.published.scorer import PublishedScorer


@dataclass(frozen=True, eq=False)
class Published:
    family: ClassVar[str] = "published"
    scorer: "PublishedScorer"

    @property
    def threshold(self) -> float:
        return float(self.scorer.threshold)

    def poll(self, documents: Sequence[Document], progress: Progress) -> list[Opinion]:
        opinions = []
        for found in self.scorer.opinions([document.text for document in documents], progress):
            # One model alone is no ensemble, and has no votes to show.
            cast = found.votes if len(found.votes) > 1 else found.votes[:0]
            opinions.append(Opinion(log_odds_of(found.scores), cast >= self.threshold))
        return opinions

    def write(self, folder: Path) -> None:
        self.scorer.write(folder)


def train_ensemble(
    recipe: EnsembleRecipe,
    data: Sequence[Labelled],
    dev: Sequence[Labelled],
    seed: int,
    progress: Progress,
    checkpoints: Path | None,
) -> Ensemble:
    # A checkpoint is only ever resumed by the very same run.
    run = exact_digest(f"{recipe} {seed} {fingerprint_of(data)} {fingerprint_of(dev)}")
    own = checkpoints / run if checkpoints else None
    if isinstance(recipe, BestRecipe):
        from models_app.gist.best.committee import Committee

        return Committee.train(recipe, data, seed, progress, own)
    from models_app.gist.published.scorer import PublishedScorer

    taught, held_out = ([judgment.example for judgment in some] for some in (data, dev))
    return Published(PublishedScorer.train(recipe, taught, held_out, seed, progress, own))


def read_ensemble(family: str, folder: Path) -> Ensemble:
    if family == "best":
        from models_app.gist.best.committee import Committee

        return Committee.read(folder)
    if family != Published.family:
        raise ValueError(family)
    from models_app.gist.published.scorer import PublishedScorer

    return Published(PublishedScorer.read(folder))
