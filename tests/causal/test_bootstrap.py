from random import Random

import numpy as np

from models_app.causal.bootstrap import bootstrap, initial_splits, most_confident
from models_app.causal.harvest import Harvest
from models_app.causal.pairs import Pair
from models_app.causal.recipes import Recipe
from models_app.problems import spell_out
from models_app.progress import silent


def numbered(name, count):
    return [Pair(f"{name}{number}", "ので", f"{name}{number}") for number in range(count)]


def harvested(unlabelled=90):
    return Harvest(0, numbered("yes", 100), numbered("pool", unlabelled), numbered("no", 30), set())


class Scores:
    def __init__(self, score):
        self.score = score

    def log_odds(self, pairs):
        return np.array([self.score(pair) for pair in pairs], dtype=float)


RIGHT = Scores(lambda pair: 1 if pair.cause == pair.effect and "no" not in pair.cause else -1)
ALWAYS_YES = Scores(lambda pair: 1)


def run(harvest, *classifiers):
    waiting = iter(classifiers)
    return bootstrap(harvest, lambda *_: next(waiting), Recipe(), 0, silent)


def test_splits_are_balanced_and_share_no_clause():
    splits = initial_splits(harvested(), Recipe(), Random(0))
    assert [len(split) for split in splits] == [160, 20, 20]
    assert [sum(item.causal for item in split) for split in splits] == [80, 10, 10]
    clauses = [
        {at for one in split for at in (one.pair.cause, one.pair.effect)} for split in splits
    ]
    assert sum(map(len, clauses)) == len(set().union(*clauses))
    assert {item.pair.connective for split in splits for item in split} == {""}


def test_the_walk_keeps_the_negatives_met_and_fills_up_by_re_pairing():
    scores = dict(zip(numbered("p", 5), (5, -4, 3, -2, 1), strict=True))
    added = most_confident(Scores(scores.get), list(scores), 2, Random(0))
    assert [(item.pair.cause, item.causal) for item in added[:3]] == [
        ("p0", True),
        ("p2", True),
        ("p1", False),
    ]
    (filler,) = added[3:]
    assert not filler.causal
    assert filler.pair.cause != filler.pair.effect


def test_a_fall_in_accuracy_keeps_the_model_before():
    outcome = run(harvested(), ALWAYS_YES, RIGHT, ALWAYS_YES)
    assert outcome.classifier is RIGHT
    assert [one["validation_accuracy"] for one in outcome.rounds] == [0.5, 1.0, 0.5]
    assert "fell in round 2" in spell_out(outcome.stopped)


def test_each_round_adds_a_third_of_its_pool():
    outcome = run(harvested(), *[RIGHT] * 4)
    assert [one["training_size"] for one in outcome.rounds] == [160, 170, 180, 190]
    assert "All 3 rounds" in spell_out(outcome.stopped)


def test_without_tame_pairs_the_first_model_is_kept():
    outcome = run(harvested(unlabelled=0), RIGHT)
    assert len(outcome.rounds) == 1
    assert "too few ため pairs" in spell_out(outcome.stopped)
