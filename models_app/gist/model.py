"""The gist model's face: fit, predict, save, load."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Self

from scipy.special import expit

from models_app.cards import STARTERS, Card, new_model_folder, read_card
from models_app.digests import fingerprint
from models_app.gist.documents import Document, Labelled
from models_app.gist.examples import Example
from models_app.gist.layers import Layer, log_odds
from models_app.gist.recipes import RECIPES, Recipe, recipe_named
from models_app.gist.scorer import FEWEST_JUDGMENTS, cross_validate, measures, tally
from models_app.gist.storage import read_layers, write_layers
from models_app.gist.training import train_layer
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress, part, silent
from models_app.spans import Span

KIND = "gist"


@dataclass(frozen=True)
class Prediction:
    sentences: list[Span]
    # The probability that each sentence is gist.
    scores: list[float]
    threshold: float

    @property
    def spans(self) -> list[Span]:
        """The sentences that are proposed, if any."""
        scored = zip(self.sentences, self.scores, strict=True)
        return [sentence for sentence, score in scored if score >= self.threshold]


@dataclass(frozen=True, eq=False)
class GistModel:
    card: Card
    layers: tuple[Layer, ...]
    threshold: float

    @classmethod
    def fit(
        cls,
        examples: Iterable[Example],
        *,
        recipe: Recipe | str = RECIPES["fast"],
        dev: Iterable[Example] = (),
        base: "GistModel | None" = None,
        seed: int = 0,
        progress: Progress = silent,
    ) -> Self:
        """Learn from the examples, on top of `base` if there is one.

        The card's scores come from `dev`, which never trains, or else from cross-validation.
        Of two examples with one text, the later counts.
        """
        settings = recipe_named(recipe) if isinstance(recipe, str) else recipe
        held_out = _read(list(dev), part(progress, 0, 0.02))
        everything = _read(list(examples), part(progress, 0.02, 0.1))
        data = [judgment for digest, judgment in everything.items() if digest not in held_out]
        if not base and not _shows_both_sides(data):
            raise Problem(
                gettext_noop(
                    "There is too little to learn from. Training needs sentences that are gist "
                    "and sentences that are not, in judgments outside the development set."
                )
            )
        below = base.layers if base else ()
        threshold = base.threshold if base else settings.threshold

        def learn(taught: Sequence[Labelled], report: Progress) -> tuple[Layer, ...]:
            return (*below, train_layer(taught, below, settings, seed, report)) if taught else below

        inherited = base.card.details if base else {}
        seen = set(inherited.get("documents", ()))
        measured = [judgment for digest, judgment in held_out.items() if digest not in seen]
        fresh = [judgment for judgment in data if judgment.digest not in seen]
        folding = not measured and len(fresh) >= FEWEST_JUDGMENTS
        layers = learn(data, part(progress, 0.1, 0.4 if folding else 0.95))
        if folding:
            counts, measured = cross_validate(
                learn, threshold, data, fresh, seed, part(progress, 0.4, 0.95)
            )
        else:
            counts = tally(layers, threshold, measured)
        # With no gist among the judgments measured, recall and F1 are undefined.
        scores = measures(counts) if any(judgment.labels.any() for judgment in measured) else {}
        if scores and base:
            scores["base_f1"] = measures(tally(below, threshold, measured))["f1"]
        details = {
            "judgments": len(data),
            "kinds": sorted({*inherited.get("kinds", ()), *(judgment.kind for judgment in data)}),
            "measured_by": ("cross-validation" if folding else "dev") if scores else None,
            "measured_on": len(measured) if scores else 0,
            "base": base.card.fingerprint if base else None,
            "settings": asdict(settings),
            "documents": sorted(seen | {judgment.digest for judgment in data}),
        }
        progress(1.0)
        card = Card(KIND, settings.name, seed, _fingerprint(data), scores, details)
        return cls(card, layers, threshold)

    def predict(self, texts: Iterable[str]) -> list[Prediction]:
        return [self._predict(Document.read(text)) for text in texts]

    def _predict(self, document: Document | None) -> Prediction:
        if document is None:
            return Prediction([], [], self.threshold)
        scores = expit(log_odds(self.layers, document)).tolist()
        return Prediction(document.sentences, scores, self.threshold)

    def save(self, folder: Path) -> None:
        with new_model_folder(folder) as draft:
            self.card.write(draft)
            write_layers(draft, self.layers, self.threshold)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(read_card(folder, KIND), *read_layers(folder))


@cache
def starter() -> GistModel:
    return GistModel.load(STARTERS / KIND)


def _read(examples: Sequence[Example], progress: Progress) -> dict[str, Labelled]:
    """By digest and in its order, so that the order of the examples changes nothing."""
    by_digest = {}
    for done, example in enumerate(examples):
        progress(done / len(examples))
        if judgment := Labelled.read(example):
            by_digest[judgment.digest] = judgment
    return dict(sorted(by_digest.items()))


def _shows_both_sides(data: Sequence[Labelled]) -> bool:
    return len({label for judgment in data for label in judgment.labels[judgment.settled]}) == 2


def _fingerprint(data: Sequence[Labelled]) -> str:
    return fingerprint(
        f"{judgment.digest}={judgment.labels.tobytes().hex()}/{judgment.settled.tobytes().hex()}"
        for judgment in data
    )
