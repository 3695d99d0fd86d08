from collections import Counter
from itertools import islice
from random import Random

import pytest

from models_app.causal.likeness import likeness
from models_app.causal.model import starter
from models_app.causal.pairs import COMMON_SENSE
from tests.models_app.causal.real_pairs import (
    CORPORA,
    auc,
    common_sense_labels,
    gold_pairs,
    model_labelled,
    precision_and_recall,
    right_answers,
    rows,
    scores_on_notices,
    set_aside_pairs,
    taught,
)
from tests.support.real_data import real_data

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def folder():
    return real_data("causal")


@pytest.fixture(scope="module")
def kwdlc(folder):
    return gold_pairs(folder, "kwdlc_pairs")


@pytest.fixture(scope="module")
def set_aside(folder):
    return set_aside_pairs(folder, *CORPORA)


def test_mining_finds_the_links(folder):
    assert min(precision_and_recall(folder, ("から", "ので"))) >= 0.97


def test_mining_finds_kara(folder):
    precision, recall = precision_and_recall(folder, ("から",))
    assert precision >= 0.85
    # Of the 25 marked as links, two mean "from" and two have no second clause.
    assert recall >= 21 / 25


def test_the_corpora_set_aside_an_evaluation_set_and_as_much_in_reserve(set_aside):
    counts = Counter(pair.family for pair in set_aside.values())
    assert counts >= Counter({"から": 100, "ので": 100, "ため": 200})


def test_the_starter_ranks_causes_first(kwdlc):
    assert auc(starter(), kwdlc) >= 0.8


@pytest.mark.parametrize("seed", range(5))
def test_twenty_labels_do_no_harm(set_aside, kwdlc, seed):
    labels = Random(seed).sample(model_labelled(set_aside), 20)
    assert auc(taught(labels), kwdlc) >= auc(starter(), kwdlc) - 0.01


def test_many_labels_help(set_aside):
    scores = taught(model_labelled(set_aside)).card.scores
    assert scores["auc"] > scores["base_auc"] + 0.01


def test_explicit_connectives_find_and_fit_the_spans_that_people_marked(folder):
    recall, precision, tightness = scores_on_notices(islice(rows(folder, "recalls_train"), 400))
    assert recall >= 0.92
    assert precision >= 0.85
    assert tightness >= 0.7


def test_the_common_sense_starter_beats_the_commoner_answer_on_pairs_it_never_saw(folder):
    test, model = common_sense_labels(folder)["test"], starter(COMMON_SENSE)
    assert Counter(one.pair.family for one in test) == {"から": 75, "ので": 75, "ため": 150}
    assert {likeness(one.pair) for one in test}.isdisjoint(model.card.documents)
    commoner = max(Counter(one.causal for one in test).values())
    assert sum(right_answers(model, test)) >= commoner + 0.08 * len(test)
