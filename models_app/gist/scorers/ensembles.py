"""The ensembles that recipes train. Each is imported only when it is needed."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from models_app.digests import exact_digest
from models_app.gist.features.documents import LabelledDocument, ParsedDocument, fingerprint_of
from models_app.gist.recipes import BestRecipe, EnsembleRecipe
from models_app.gist.scorers.calibration import log_odds_of
from models_app.gist.scorers.ensemble_stage import Ensemble
from models_app.gist.scorers.stages import Opinion
from models_app.progress import Progress

if TYPE_CHECKING:
    from models_app.gist.study.scorer import PublishedScorer


@dataclass(frozen=True, eq=False)
class PublishedEnsemble:
    family: ClassVar[str] = "published"
    scorer: "PublishedScorer"

    @property
    def threshold(self) -> float:
        return float(self.scorer.threshold)

    def score(self, documents: Sequence[ParsedDocument], progress: Progress) -> list[Opinion]:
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
    data: Sequence[LabelledDocument],
    dev: Sequence[LabelledDocument],
    seed: int,
    progress: Progress,
    checkpoints: Path | None,
) -> Ensemble:
    # A checkpoint is only ever resumed by the very same run.
    run = exact_digest(f"{recipe} {seed} {fingerprint_of(data)} {fingerprint_of(dev)}")
    own = checkpoints / run if checkpoints else None
    if isinstance(recipe, BestRecipe):
        from models_app.gist.scorers.best.ensemble import ForestsAndNets

        return ForestsAndNets.train(recipe, data, seed, progress, own)
    from models_app.gist.study.scorer import PublishedScorer

    taught, held_out = ([judgment.example for judgment in some] for some in (data, dev))
    return PublishedEnsemble(PublishedScorer.train(recipe, taught, held_out, seed, progress, own))


def read_ensemble(family: str, folder: Path) -> Ensemble:
    if family == "best":
        from models_app.gist.scorers.best.ensemble import ForestsAndNets

        return ForestsAndNets.read(folder)
    if family != PublishedEnsemble.family:
        raise ValueError(family)
    from models_app.gist.study.scorer import PublishedScorer

    return PublishedEnsemble(PublishedScorer.read(folder))
