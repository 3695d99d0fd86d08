"""The causal model's face: fit, predict, save, load."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cache, partial
from pathlib import Path
from typing import Self

from scipy.special import expit

from models_app.cards import STARTERS, Card, new_model_folder, read_card
from models_app.causal.bootstrap import bootstrap
from models_app.causal.harvest import Harvest, harvest
from models_app.causal.linear import Linear, read_linear, train_linear
from models_app.causal.pairs import Labelled, Pair
from models_app.causal.recipes import recipe_named
from models_app.causal.scorer import out_of_fold_scores
from models_app.causal.teach import teach
from models_app.digests import fingerprint
from models_app.problems import Problem, gettext_noop, note
from models_app.progress import Progress, part, silent

KIND = "causal"
# The number of positives at which a corpus gets half of the recipe's `new_corpus_share`.
_POSITIVES_FOR_HALF_SHARE = 2000
_TOO_SMALL = gettext_noop(
    "The text is too small for a bootstrap: of its %(pairs)s pairs, %(usable)s are から or ので "
    "pairs that may train, and %(needed)s are needed."
)


@dataclass(frozen=True, eq=False)
class CausalModel:
    card: Card
    classifier: Linear

    @classmethod
    def fit(
        cls,
        documents: Iterable[str],
        *,
        recipe: str = "fast",
        labelled: Sequence[Labelled] = (),
        exclude: Collection[str] = (),
        base: "CausalModel | None" = None,
        seed: int = 0,
        progress: Progress = silent,
    ) -> Self:
        """Bootstrap on the documents, then learn from people's labels.

        No pair trains, labelled or not, whose key is in `exclude` or is found in a document that
        may be set aside for evaluation. A document that holds an excluded pair stays out of the
        bootstrap. Of two labels for one pair, the later counts.
        """
        settings = recipe_named(recipe)
        by_key = {item.pair.key: item for item in labelled}
        mining = part(progress, 0, 0.7)
        found = harvest(documents, settings, mining, exclude=exclude, labelled=by_key.keys())
        labels = [by_key[key] for key in sorted(by_key.keys() - found.barred)]
        usable = len(found.positives)
        counts = {"pairs": found.mined, "usable": usable, "needed": settings.fewest_positives}
        if usable >= settings.fewest_positives:
            train = partial(train_linear, recipe=settings, seed=seed)
            outcome = bootstrap(found, train, settings, seed, part(progress, 0.7, 0.9))
            start, rounds, stopped = outcome.classifier, outcome.rounds, outcome.stopped
            scores = {"validation_accuracy": outcome.validation_accuracy}
            if base:
                share = settings.new_corpus_share * usable / (usable + _POSITIVES_FOR_HALF_SHARE)
                start = base.classifier.leaning_to(start, share)
        elif base:
            start, rounds, stopped, scores = base.classifier, [], note(_TOO_SMALL, **counts), {}
        else:
            raise Problem(_TOO_SMALL, **counts)

        learn = partial(teach, start, recipe=settings)
        before = base.classifier if base else start
        scores |= out_of_fold_scores(learn, before, labels, seed, part(progress, 0.9, 0.98))
        progress(0.98)
        classifier = learn(labels)
        details = {
            "rounds": rounds,
            "stopped": stopped,
            "pairs": found.mined,
            "labelled": len(labels),
            "base": base.card.fingerprint if base else None,
            "settings": asdict(settings) | {"flexibilities": list(settings.flexibilities)},
        }
        progress(1.0)
        return cls(
            Card(KIND, recipe, seed, _fingerprint(found, labels), scores, details), classifier
        )

    def predict(self, pairs: Sequence[Pair]) -> list[float]:
        """The probability that each pair is causal; 0.5 or more means that it is."""
        return expit(self.classifier.log_odds(pairs)).tolist()

    def save(self, folder: Path) -> None:
        with new_model_folder(folder) as draft:
            self.card.write(draft)
            self.classifier.write(draft)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(read_card(folder, KIND), read_linear(folder))


@cache
def starter() -> CausalModel:
    return CausalModel.load(STARTERS / KIND)


def _fingerprint(found: Harvest, labels: Sequence[Labelled]) -> str:
    keys = [pair.key for pair in (*found.positives, *found.unlabelled, *found.hard_negatives)]
    return fingerprint(keys + [f"{item.pair.key}={item.causal}" for item in labels])
