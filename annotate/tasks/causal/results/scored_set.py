"""A frozen set's pairs, and what each model says of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.db.models import Prefetch
from scipy.special import expit

from annotate.blindness import items_with_visible_answers
from annotate.models import EvaluationSet, Item, Membership, Review
from annotate.tasks.causal.labels import PairLabel
from annotate.tasks.causal.models import BootstrapRun
from annotate.tasks.causal.reasons import commonest_reason
from annotate.tasks.causal.results.findings import Findings
from models_app.causal.evaluation import measure_verdicts
from models_app.causal.pairs import Labelled, Pair
from models_app.causal.scorers.classifier import Verdicts


@dataclass(frozen=True)
class SettledPair:
    key: str
    family: str
    clauses: Pair
    causal: bool
    reason: str
    # Whether each person, by key, said "causal" before any settlement.
    answers: dict[int, bool]


@dataclass(frozen=True)
class ScoredModel:
    """A version, or a bootstrap's round. Its arrays follow the set's pairs."""

    name: str
    log_odds: np.ndarray
    confidence: np.ndarray

    @property
    def probabilities(self) -> list[float]:
        return list(expit(self.log_odds).tolist())

    @property
    def answers(self) -> list[bool]:
        return list((self.log_odds >= 0).tolist())

    def findings(self, pairs: Sequence[SettledPair], family: str | None = None) -> Findings:
        among = [at for at, one in enumerate(pairs) if family in (None, one.family)]
        verdicts = Verdicts(self.log_odds[among], self.confidence[among], np.ones(len(among), bool))
        labelled = [Labelled(pairs[at].clauses, pairs[at].causal) for at in among]
        return Findings(measure_verdicts(verdicts, labelled))


def settled_pairs(admin: Membership, evaluation: EvaluationSet) -> list[SettledPair]:
    labels = [PairLabel.CAUSAL, PairLabel.NOT_CAUSAL]
    items = items_with_visible_answers(admin).filter(
        evaluation=evaluation, status=Item.Status.CONFIRMED, label__in=labels
    )
    answers = Review.objects.answered().filter(label__in=labels).select_related("decision")
    items = items.select_related("pair", "document", "settlement").order_by("pair__key")
    return [
        SettledPair(
            item.pair.key,
            item.pair.family,
            item.pair.clauses,
            item.label == PairLabel.CAUSAL,
            commonest_reason(item, item.reviews.all()),
            {one.user_id: one.label == PairLabel.CAUSAL for one in item.reviews.all()},
        )
        for item in items.prefetch_related(Prefetch("reviews", answers))
    ]


def scored_rounds(run: BootstrapRun, pairs: Sequence[SettledPair]) -> list[ScoredModel]:
    """Those that were measured on these pairs."""
    keys, rounds = [one.clauses.key for one in pairs], []
    for number, examples in enumerate(run.examples):
        stored = examples.get("evaluation", {}).get("verdicts", {})
        if keys and stored.keys() == set(keys):
            log_odds, confidence = np.transpose([stored[key] for key in keys])
            rounds.append(ScoredModel(f"Round {number}", log_odds, confidence))
    return rounds


def set_of_run(admin: Membership, run: BootstrapRun) -> EvaluationSet | None:
    """The frozen set that its rounds were measured on, or else the latest."""
    frozen = list(admin.project.evaluations.exclude(frozen_at=None).order_by("-number"))
    measured = (one for one in frozen if scored_rounds(run, settled_pairs(admin, one)))
    return next(measured, frozen[0] if frozen else None)
