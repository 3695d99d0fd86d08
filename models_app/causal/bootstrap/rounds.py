"""Self-training: start from connectives that mark a cause, then add the surest ため pairs."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import Any

from models_app.causal import evaluation
from models_app.causal.bootstrap.journal import Journal, Round
from models_app.causal.bootstrap.mined_documents import MinedPair
from models_app.causal.bootstrap.selection import Selection, select_confident
from models_app.causal.bootstrap.splits import SelfLabelled, Splits, split_examples
from models_app.causal.bootstrap.training_pairs import TrainingPairs
from models_app.causal.likeness import likeness
from models_app.causal.pairs import Labelled
from models_app.causal.recipes import CausalRecipe
from models_app.causal.scorers.classifier import PairClassifier
from models_app.problems import Problem, gettext_noop, note
from models_app.progress import Progress, part

_FELL = gettext_noop(
    "Validation accuracy fell in round %(round)s, so the model before it was kept."
)
EXHAUSTED = gettext_noop(
    "The pool ran out in round %(round)s: of its %(size)s ため pairs, too few were confidently "
    "causal to add any."
)
_FINISHED = gettext_noop("Every round was run, up to round %(rounds)s.")
_ONE_CLASS = gettext_noop(
    "The text gives examples of only one class, so nothing can be learnt. Its pairs are too alike "
    "to make negatives from, or come from too few sentences. Add more varied text."
)

Train = Callable[
    [Sequence[Labelled], Sequence[Labelled], Sequence[Labelled], Progress, Path], PairClassifier
]


class NothingToLearn(Problem):
    """The text cannot carry a bootstrap. A base model can still be taught people's labels."""


class BootstrapObserver:
    """Is told how a bootstrap goes. Either method may raise, and the run can be resumed later."""

    def about_to_add(self, number: int, positives: Sequence[MinedPair]) -> None:
        """Before a round trains, and again each time that the run resumes there."""

    def finished(self, done: Round) -> None:
        """For every round in order, those before a resumption included."""


@dataclass(frozen=True)
class BootstrapResult:
    # As it came from self-made labels, before `Bootstrap.finish`.
    classifier: PairClassifier
    kept_round: int
    rounds: list[dict[str, Any]]
    stopped: dict[str, Any]


@dataclass(frozen=True)
class Bootstrap:
    training_pairs: TrainingPairs
    recipe: CausalRecipe
    seed: int
    journal: Journal
    train: Train
    # Turns a round's classifier into what would be used: it blends in a base, and teaches labels.
    finish: Callable[[PairClassifier], PairClassifier] = lambda classifier: classifier
    labelled: Sequence[Labelled] = ()
    # Likenesses that must not train. The training pairs may be older than this.
    barred: Collection[str] = ()
    # Reported on, and never used to choose.
    evaluation: Sequence[Labelled] = ()
    observer: BootstrapObserver = field(default_factory=BootstrapObserver)

    def run(self, progress: Progress) -> BootstrapResult:
        training, steps = list(self._splits.training), self.recipe.rounds + 1
        make = partial(self._round, 0, training, {}, None, part(progress, 0, 1 / steps))
        kept = self.journal.round(0, make)
        self.observer.finished(kept)
        rounds = [kept.report]

        def ending(template: str, **values: int) -> BootstrapResult:
            return BootstrapResult(
                kept.classifier, kept.report["round"], rounds, note(template, **values)
            )

        for number, pool in enumerate(self._splits.pools, start=1):
            share = part(progress, number / steps, (number + 1) / steps)
            choose = partial(self._select, kept.classifier, pool, part(share, 0, 0.25))
            selection = self.journal.selection(number, choose)
            if not selection.positives:
                return ending(EXHAUSTED, round=number, size=len(pool))
            if not self.journal.has_round(number):
                self.observer.about_to_add(number, [pool[at] for at in selection.positives])
            added = selection.examples(pool, Random(f"{self.seed} {number}"))
            training += added
            counts = self._counts(added, selection, pool)
            make = partial(self._round, number, training, counts, kept, part(share, 0.25, 1))
            done = self.journal.round(number, make)
            self.observer.finished(done)
            rounds.append(done.report)
            if done.report["worse"] and self.recipe.stop_when_worse:
                return ending(_FELL, round=number)
            kept = done
        return ending(_FINISHED, rounds=self.recipe.rounds)

    @cached_property
    def _splits(self) -> Splits:
        return split_examples(self.training_pairs, self.recipe, Random(self.seed))

    @cached_property
    def _answers(self) -> dict[str, bool]:
        return {likeness(one.pair): one.causal for one in self.labelled}

    def _usable(
        self, examples: Sequence[SelfLabelled], also_out: Collection[str] = ()
    ) -> list[Labelled]:
        """Where people have spoken, a self-made label gives way."""
        out = {*self._answers, *self.barred, *also_out}
        return [one.labelled for one in examples if out.isdisjoint(one.origins)]

    def _select(
        self, classifier: PairClassifier, pool: Sequence[MinedPair], progress: Progress
    ) -> Selection:
        deciding = self.finish(classifier) if self.recipe.linear else classifier
        return select_confident(
            deciding.verdicts([one.pair for one in pool], progress), self.recipe
        )

    def _counts(
        self, added: Sequence[SelfLabelled], selection: Selection, pool: Sequence[MinedPair]
    ) -> dict[str, int]:
        usable = self._usable(added)
        answers = [self._answers.get(pool[at].likeness) for at in selection.positives]
        return {
            "added_positive": sum(one.causal for one in usable),
            "added_negative": sum(not one.causal for one in usable),
            "negatives_met": len(selection.negatives),
            "accepted": answers.count(True),
            "rejected": answers.count(False),
        }

    def _round(
        self,
        number: int,
        self_made: Sequence[SelfLabelled],
        counts: dict[str, int],
        before: Round | None,
        progress: Progress,
        checkpoints: Path,
    ) -> Round:
        found = self.training_pairs
        # A label trains, so the rest of its sentence can no longer measure.
        taught = {
            one.sentence
            for one in (*found.positives, *found.unlabelled, *found.hard_negatives)
            if one.likeness in self._answers
        }
        training = self._usable(self_made)
        development = self._usable(self._splits.development, taught)
        validation = self._usable(self._splits.validation, taught)
        if any(
            len({one.causal for one in some}) < 2 for some in (training, development, validation)
        ):
            raise NothingToLearn(_ONE_CLASS)
        classifier = self.train(training, self.labelled, development, progress, checkpoints)
        report: dict[str, Any] = {
            "round": number,
            "training_size": len(training) + len(self.labelled),
            "labels": len(self.labelled),
            **({"added_positive": 0, "added_negative": 0} | counts),
        }
        examples: dict[str, dict[str, Any]] = {}
        for name, labelled in (("validation", validation), ("evaluation", self.evaluation)):
            if labelled:
                judge = (
                    classifier.without_cues() if name == "validation" else self.finish(classifier)
                )
                verdicts = judge.verdicts([one.pair for one in labelled])
                report[name] = evaluation.measure_verdicts(verdicts, labelled)
                examples[name] = evaluation.sample_outcomes(verdicts, labelled)
                if name == "evaluation":
                    examples[name]["verdicts"] = evaluation.verdicts_by_key(verdicts, labelled)
        report["validation_accuracy"] = accuracy = report["validation"]["accuracy"]
        # Measured again, since labels may have taken pairs out of the validation split.
        report["worse"] = bool(before and accuracy < _accuracy(before.classifier, validation))
        return Round(report, examples, classifier)


def _accuracy(classifier: PairClassifier, labelled: Sequence[Labelled]) -> float:
    verdicts = classifier.without_cues().verdicts([one.pair for one in labelled])
    return float(evaluation.measure_verdicts(verdicts, labelled)["accuracy"])
