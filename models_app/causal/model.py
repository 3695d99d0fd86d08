"""The causal model, whatever its recipe: fit, predict, save and load."""

import tempfile
from collections.abc import Collection, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, Self

from scipy.special import expit

from models_app.causal.bootstrap.journal import Journal
from models_app.causal.bootstrap.mined_documents import MinedDocument
from models_app.causal.bootstrap.rounds import Bootstrap, BootstrapObserver, NothingToLearn
from models_app.causal.bootstrap.training_pairs import TrainingPairs, collect_training_pairs
from models_app.causal.card import KIND, CausalCard
from models_app.causal.evaluation import out_of_fold_scores
from models_app.causal.likeness import likeness
from models_app.causal.pairs import COMMON_SENSE, STATED, Labelled, Pair
from models_app.causal.recipes import FAST, CausalRecipe, recipe_named
from models_app.causal.scorers.classifier import PairClassifier
from models_app.causal.scorers.linear import LinearScorer, read_linear
from models_app.causal.scorers.teaching import fit_to_labels
from models_app.core.cards import STARTERS, read_card_as
from models_app.core.protocol import Model
from models_app.core.recipes import settings_of
from models_app.digests import fingerprint
from models_app.problems import gettext_noop
from models_app.progress import Progress, part, silent

_UNTAUGHT_FILE = "untaught.npz"
# The number of positives at which a corpus gets half of the recipe's `new_corpus_share`.
_POSITIVES_FOR_HALF_SHARE = 2000
_TOO_SMALL = gettext_noop(
    "The text is too small for a bootstrap: of its %(pairs)s pairs, %(usable)s are %(names)s "
    "pairs that may train, and %(needed)s are needed."
)


@dataclass(frozen=True, eq=False)
class CausalModel(Model[Pair, float]):
    card: CausalCard
    classifier: PairClassifier
    # The linear weights before people's labels moved them.
    untaught: LinearScorer

    @classmethod
    def fit(
        cls,
        documents: Iterable[str | MinedDocument],
        *,
        recipe: CausalRecipe | str = FAST,
        labelled: Sequence[Labelled] = (),
        exclude: Collection[str] = (),
        base: "CausalModel | None" = None,
        seed: int = 0,
        progress: Progress = silent,
        evaluation: Sequence[Labelled] = (),
        checkpoints: Path | None = None,
        observer: BootstrapObserver | None = None,
    ) -> Self:
        """Bootstrap on the documents, and learn from people's labels.

        A document is its text, or what `mine_document` made of that with the same recipe.

        No pair trains, labelled or not, that is in `evaluation`, whose key or likeness is in
        `exclude`, or that is like one in a document that may be set aside. A document that holds
        an excluded pair stays out of the bootstrap. Of two labels for one pair, the later counts.

        `checkpoints` is a folder for this run alone. Given it again, the run goes on where it was,
        with the documents that it first read and with the labels that it is given now.
        """
        settings = recipe_named(recipe) if isinstance(recipe, str) else recipe
        barred = {*exclude, *(likeness(one.pair) for one in evaluation)}
        mined = 0.7 if settings.neural == "none" else 0.1
        with nullcontext(checkpoints) if checkpoints else tempfile.TemporaryDirectory() as folder:
            journal = Journal(Path(folder))
            mining = part(progress, 0, mined)
            found = journal.training_pairs(
                partial(collect_training_pairs, documents, settings, mining, exclude=barred)
            )
            labels = _trainable(labelled, barred | found.barred)
            blend = partial(_blended, base, settings, len(found.positives))
            card = CausalCard(
                recipe=settings.name,
                seed=seed,
                fingerprint="",
                settings=settings_of(settings),
                pairs=found.mined,
                base=base.card.fingerprint if base else None,
                self_made=_fingerprint(found),
            )
            try:
                if len(found.positives) < settings.fewest_positives:
                    raise NothingToLearn(_TOO_SMALL, **_shortfall(found, settings))
                outcome = Bootstrap(
                    found,
                    settings,
                    seed,
                    journal,
                    train=partial(PairClassifier.train, recipe=settings, seed=seed),
                    finish=lambda classifier: fit_to_labels(blend(classifier), labels, settings),
                    labelled=labels,
                    barred=barred,
                    evaluation=evaluation,
                    observer=observer or BootstrapObserver(),
                ).run(part(progress, mined, 0.9))
            except NothingToLearn as problem:
                if not base:
                    raise
                start, card = base.classifier, replace(card, stopped=problem.note)
            else:
                start, kept = blend(outcome.classifier), outcome.kept_round
                card = replace(
                    card,
                    scores={"validation_accuracy": outcome.rounds[kept]["validation_accuracy"]},
                    rounds=outcome.rounds,
                    kept_round=kept,
                    stopped=outcome.stopped,
                )
        card = replace(card, neural=bool(start.neural))
        return cls._taught(card, start, labels, settings, base, part(progress, 0.9, 1))

    def retaught(
        self,
        labelled: Sequence[Labelled],
        *,
        base: "CausalModel | None" = None,
        progress: Progress = silent,
    ) -> Self:
        """The same bootstrap's result, taught these labels in place of those that it was."""
        known = self.card.settings
        names = ("cue_variance", "wording_variance", "labels_for_half_trust")
        recipe = replace(FAST, **{name: known[name] for name in names})
        start = replace(self.classifier, linear=self.untaught)
        scores = {name: value for name, value in self.card.scores.items() if "auc" not in name}
        card = replace(self.card, scores=scores)
        return self._taught(card, start, _trainable(labelled, ()), recipe, base, progress)

    @classmethod
    def _taught(
        cls,
        card: CausalCard,
        start: PairClassifier,
        labels: Sequence[Labelled],
        recipe: CausalRecipe,
        base: "CausalModel | None",
        progress: Progress,
    ) -> Self:
        start = replace(start, linear=start.linear.with_every_cue())
        learn, scores = partial(fit_to_labels, start, recipe=recipe), dict(card.scores)
        # A fine-tuned member has seen the labels, so no fold of them would be unseen.
        if not start.is_fine_tuned:
            before = base.classifier if base else start
            scores |= out_of_fold_scores(learn, before, labels, card.seed, part(progress, 0, 0.8))
        progress(0.8)
        classifier = learn(labels)
        progress(1.0)
        answers = [f"{one.pair.key}={one.causal}" for one in labels]
        data = fingerprint([card.self_made or "", *answers])
        taught = sorted({likeness(one.pair) for one in labels})
        card = replace(
            card, fingerprint=data, scores=scores, labelled=len(labels), documents=taught
        )
        return cls(card, classifier, start.linear)

    def predict(self, pairs: Sequence[Pair], progress: Progress = silent) -> list[float]:
        """The probability that each pair is causal; 0.5 or more means that it is."""
        return expit(self.classifier.log_odds(pairs, progress)).tolist()

    def _write_weights(self, folder: Path) -> None:
        self.classifier.write(folder)
        if self.card.labelled and self.card.self_made:
            self.untaught.write(folder / _UNTAUGHT_FILE)

    @classmethod
    def load(cls, folder: Path) -> Self:
        card = read_card_as(CausalCard, folder, KIND)
        classifier = PairClassifier.read(folder, card.neural)
        taught = card.labelled and card.self_made
        untaught = read_linear(folder / _UNTAUGHT_FILE) if taught else classifier.linear
        return cls(card, classifier, untaught)


@cache
def starter(meaning: str = STATED) -> CausalModel:
    return CausalModel.load(starter_folder(meaning))


def starter_folder(meaning: str = STATED) -> Path:
    """`meaning` is one of `pairs.MEANINGS`."""
    return STARTERS / {STATED: KIND, COMMON_SENSE: f"{KIND}_common_sense"}[meaning]


def _trainable(labelled: Sequence[Labelled], barred: Collection[str]) -> list[Labelled]:
    by_key = {one.pair.key: one for one in labelled}
    return [
        one
        for key, one in sorted(by_key.items())
        if key not in barred and likeness(one.pair) not in barred
    ]


def _blended(
    base: CausalModel | None, recipe: CausalRecipe, positives: int, new: PairClassifier
) -> PairClassifier:
    """A base lends its linear weights, if both it and the recipe have any."""
    if not (base and recipe.linear and base.classifier.linear.wording.any()):
        return new
    share = recipe.new_corpus_share * positives / (positives + _POSITIVES_FOR_HALF_SHARE)
    return replace(
        new, linear=base.classifier.linear.with_every_cue().leaning_to(new.linear, share)
    )


def _shortfall(found: TrainingPairs, recipe: CausalRecipe) -> dict[str, Any]:
    return {
        "pairs": found.mined,
        "usable": len(found.positives),
        "names": "/".join(recipe.positives),
        "needed": recipe.fewest_positives,
    }


def _fingerprint(found: TrainingPairs) -> str:
    mined = (*found.positives, *found.unlabelled, *found.hard_negatives)
    return fingerprint(one.likeness for one in mined)
