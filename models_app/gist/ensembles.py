"""The ensembles that recipes train, behind one face. Each is imported only when it is needed."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from models_app.digests import exact_digest
from models_app.gist.blend import Ensemble
from models_app.gist.calibration import log_odds_of
from models_app.gist.documents import Document, Labelled, fingerprint_of
from models_app.gist.recipes import AnyRecipe
from models_app.gist.stages import Opinion
from models_app.progress import Progress, part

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
        texts = [document.text for document in documents]
        scores = self.scorer.scores(texts, part(progress, 0, 0.9))
        votes = self.scorer.votes(texts, part(progress, 0.9, 1))
        return [
            # One model alone is no ensemble, and has no votes to show.
            Opinion(log_odds_of(score), (cast if len(cast) > 1 else cast[:0]) >= self.threshold)
            for score, cast in zip(scores, votes, strict=True)
        ]

    def write(self, folder: Path) -> None:
        self.scorer.write(folder)


def train_ensemble(
    recipe: AnyRecipe,
    data: Sequence[Labelled],
    dev: Sequence[Labelled],
    seed: int,
    progress: Progress,
    checkpoints: Path | None,
) -> Ensemble:
    # A checkpoint is only ever resumed by the very same run.
    run = exact_digest(f"{recipe} {seed} {fingerprint_of(data)} {fingerprint_of(dev)}")
    own = checkpoints / run if checkpoints else None
    from models_app.gist.published.scorer import PublishedScorer

    taught, held_out = ([judgment.example for judgment in some] for some in (data, dev))
    return Published(PublishedScorer.train(recipe, taught, held_out, seed, progress, own))


def read_ensemble(family: str, folder: Path) -> Ensemble:
    if family != Published.family:
        raise ValueError(family)
    from models_app.gist.published.scorer import PublishedScorer

    return Published(PublishedScorer.read(folder))
