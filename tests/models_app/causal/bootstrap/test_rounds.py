"""The loop, with committees whose answers are scripted. Real ones are in the other tests."""

from dataclasses import replace
from itertools import combinations
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models_app.causal.bootstrap.journal import Journal
from models_app.causal.bootstrap.mined_documents import MinedPair
from models_app.causal.bootstrap.rounds import Bootstrap
from models_app.causal.bootstrap.selection import select_confident
from models_app.causal.bootstrap.splits import split_examples
from models_app.causal.bootstrap.training_pairs import TrainingPairs
from models_app.causal.evaluation import measure_verdicts, sample_outcomes
from models_app.causal.likeness import likeness
from models_app.causal.pairs import Labelled, Pair
from models_app.causal.recipes import BASELINE, FAST
from models_app.causal.scorers.classifier import PairClassifier, Verdicts
from models_app.causal.scorers.linear import LinearScorer
from models_app.problems import Problem, spell_out
from models_app.progress import silent


def numbered(name, count, sentences=None):
    pairs = [
        Pair(f"{name}{chr(0x4E50 + at)}", "ので", f"{name}{chr(0x4E50 + at)}")
        for at in range(count)
    ]
    return [
        MinedPair(pair, likeness(pair), str(sentences[at]) if sentences else pair.key)
        for at, pair in enumerate(pairs)
    ]


def harvested(pool=90):
    return TrainingPairs(0, numbered("yes", 100), numbered("pool", pool), numbered("no", 30), set())


def verdicts_of(log_odds, agreed=True):
    log_odds = np.array(log_odds, dtype=float)
    return Verdicts(log_odds, np.abs(log_odds), np.broadcast_to(agreed, log_odds.shape))


def scripted(score):
    class Scripted(PairClassifier):
        def verdicts(self, pairs, progress=silent):
            return verdicts_of(list(map(score, pairs)))

    return Scripted(LinearScorer.blank())


RIGHT = scripted(lambda pair: 1 if pair.cause == pair.effect and "no" not in pair.cause else -1)
ALWAYS_YES = scripted(lambda pair: 1)


@pytest.fixture
def run(tmp_path):
    def run(harvest, *committees, recipe=FAST, **more):
        waiting, run.trained_on = iter(committees), []

        def train(training, *_):
            run.trained_on.append(training)
            return next(waiting)

        return Bootstrap(harvest, recipe, 0, Journal(tmp_path), train, **more).run(silent)

    return run


def test_splits_are_eight_to_one_to_one_and_balanced():
    dealt = split_examples(harvested(), BASELINE, Random(0))
    splits = dealt.training, dealt.development, dealt.validation
    assert [len(split) for split in splits] == [160, 20, 20]
    assert [sum(one.causal for one in split) for split in splits] == [80, 10, 10]
    assert {one.labelled.pair.connective for split in splits for one in split} == {""}


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.integers(0, 70), min_size=120, max_size=120), st.integers(0, 99))
def test_no_sentence_or_pair_lands_on_two_sides(sentences, seed):
    kinds = [numbered(name, 40, sentences[40 * at :]) for at, name in enumerate("abc")]
    recipe = replace(FAST, negatives=("purpose", "reversed"))
    dealt = split_examples(TrainingPairs(0, *kinds, set()), recipe, Random(seed))
    sides = [
        {origin for one in split for origin in one.origins}
        for split in (dealt.training, dealt.development, dealt.validation)
    ]
    pooled = [one for pool in dealt.pools for one in pool]
    sides[0] |= {one.sentence for one in pooled}
    assert all(first.isdisjoint(second) for first, second in combinations(sides, 2))
    assert len(set(pooled)) == len(pooled)


def test_the_walk_keeps_the_negatives_met_and_fills_up_by_re_pairing():
    recipe, pool = replace(BASELINE, pool_size=5, added_per_round=4), numbered("p", 5)
    selection = select_confident(verdicts_of([5, -4, 3, -2, 1]), recipe)
    assert (selection.positives, selection.negatives) == ([0, 2], [1])
    added = selection.examples(pool, Random(0))
    assert [(one.causal, one.cause == one.effect) for one in added] == [
        *((True, True), (True, True), (False, True), (False, False))
    ]


def test_a_threshold_takes_the_place_of_a_count_and_dissent_is_passed_over():
    verdicts = verdicts_of([5, -4, 3, 2, 1], agreed=[False, True, True, True, True])
    assert select_confident(verdicts, replace(BASELINE, least_confidence=2)).positives == [0, 2, 3]
    assert select_confident(verdicts, replace(FAST, least_confidence=2)).positives == [2, 3]


def test_a_fall_in_accuracy_keeps_the_model_before(run):
    outcome = run(harvested(), ALWAYS_YES, RIGHT, ALWAYS_YES)
    assert (outcome.classifier, outcome.kept_round) == (RIGHT, 1)
    assert [one["validation_accuracy"] for one in outcome.rounds] == [0.5, 1.0, 0.5]
    assert "fell in round 2" in spell_out(outcome.stopped)


def test_fixed_rounds_go_on_and_each_adds_a_third_of_its_pool(run):
    fixed = replace(FAST, stop_when_worse=False)
    outcome = run(harvested(), RIGHT, ALWAYS_YES, RIGHT, RIGHT, recipe=fixed)
    assert [one["training_size"] for one in outcome.rounds] == [160, 170, 180, 190]
    assert "Every round was run" in spell_out(outcome.stopped)


def test_an_exhausted_pool_ends_the_run(run):
    outcome = run(harvested(pool=0), RIGHT)
    assert len(outcome.rounds) == 1
    assert "pool ran out in round 1" in spell_out(outcome.stopped)


def test_pairs_that_all_share_an_effect_give_one_class(run):
    alike = [replace(one, pair=replace(one.pair, effect="同じ")) for one in numbered("yes", 100)]
    with pytest.raises(Problem, match="only one class"):
        run(TrainingPairs(0, alike, [], [], set()), RIGHT)


def test_a_rejected_pair_never_trains_as_a_positive(run):
    found = harvested()
    rejected = [Labelled(one.pair, False) for one in found.positives[::4] + found.unlabelled[::2]]
    outcome = run(found, *[RIGHT] * 4, labelled=rejected)
    self_made = {one.pair.cause for training in run.trained_on for one in training}
    assert self_made.isdisjoint(one.pair.cause for one in rejected)
    later = outcome.rounds[1:]
    assert {one["rejected"] + one["added_positive"] for one in later} == {5}
    assert sum(one["rejected"] for one in later) > 0


def test_findings_count_both_classes_and_follow_confidence():
    labelled = [Labelled(Pair(str(at), "", ""), bool(int(bit))) for at, bit in enumerate("11010")]
    verdicts = verdicts_of([5, 4, 3, -2, -1])
    found = measure_verdicts(verdicts, labelled)
    assert found["counts"] == {"tp": 2, "tn": 1, "fp": 1, "fn": 1}
    assert found["causal"] == dict.fromkeys(("precision", "recall", "f1"), 0.6667)
    assert found["not_causal"] == dict.fromkeys(("precision", "recall", "f1"), 0.5)
    assert [list(row.values()) for row in found["by_confidence"]][::3] == [
        [1, 1, 5, 3, 0.6667, 0.6],
        [4, 0.4, 2, 2, 1, 1],
    ]
    assert sample_outcomes(verdicts, labelled)["fn"] == [["3", "", "", 2]]
