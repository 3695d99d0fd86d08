"""Every text here is fictional."""

import random
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from models_app.gist.evaluation.measures import (
    characters,
    count_clauses,
    f1_difference,
    measure_spans,
    official_spans,
    paired_difference,
    pooled_scores,
    rouge,
)
from tests.models_app.gist.fictional import quickly
from tests.models_app.gist.real_judgments import read_file, score
from tests.support.real_data import real_data

TEXT = "燈塔有人，渡船無主。風車停轉；水井乾涸。"
A, B, C, D = (0, 5), (5, 10), (10, 15), (15, 20)


def test_clauses_are_pooled_over_judgments():
    scores = measure_spans([TEXT, TEXT], [[A, B, C], []], [[A], [C, D, B]])
    assert (scores["precision"], scores["recall"], scores["f1"]) == (1 / 3, 1 / 4, 2 / 7)
    assert (scores["f1_low"], scores["f1_high"]) == (0, 0.5)


def test_a_clause_is_chosen_by_over_half_of_its_letters():
    assert count_clauses([TEXT] * 2, [[(2, 5)], [(1, 4)]], [[A]] * 2).tolist() == [
        [0, 0, 1],
        [1, 1, 1],
    ]


def test_nothing_to_measure_gives_zeros():
    assert (
        set(measure_spans([], [], []).values())
        == set(measure_spans([""], [[]], [[]]).values())
        == {0}
    )


def test_an_official_gist_marks_close_clauses_and_of_equals_the_next():
    assert official_spans(TEXT, "渡船\n並無主，茶園荒廢。") == [B]
    assert official_spans(TEXT + "燈塔有人。", "水井乾涸，燈塔有人。") == [D, (20, 25)]


def test_rouge_reads_chinese_and_prefers_the_reference_to_the_spans():
    assert measure_spans([TEXT], [[A]], [[A]])["rouge2"] == 1
    assert measure_spans([TEXT], [[A]], [[A]], ["燈塔無人"])["rouge2"] == pytest.approx(1 / 3)


@quickly
@given(st.text("燈塔有人，a１", max_size=30), st.text("燈塔無人a1", min_size=1, max_size=30))
def test_rouge_equals_rouge_scores_own(proposal, reference):
    names = ["rouge1", "rouge2", "rougeL"]
    own = RougeScorer(names, tokenizer=SimpleNamespace(tokenize=characters))
    expected = {name: found.fmeasure for name, found in own.score(reference, proposal).items()}
    assert rouge([proposal], [reference]) == pytest.approx(expected)


@pytest.mark.slow
def test_the_interval_covers_the_true_f1_about_95_times_in_100():
    chance, covered = np.random.default_rng(0), 0
    for _ in range(100):
        right = chance.binomial(10, chance.uniform(0.4, 1, 60))
        scores = pooled_scores(np.column_stack([right, np.full((60, 2), 10)]))
        covered += scores["f1_low"] <= 0.7 <= scores["f1_high"]
    assert 88 <= covered <= 99


def test_pairing_finds_a_small_steady_gain_that_separate_intervals_hide():
    worse = np.column_stack([np.arange(0, 80, 4), np.full((20, 2), 100)])
    better = worse + np.array([1, 0, 0])
    assert pooled_scores(better)["f1_low"] < pooled_scores(worse)["f1"]
    gain = paired_difference(better, np.array([worse, worse]))
    assert (gain.low, gain.value, gain.high) == pytest.approx((0.01, 0.01, 0.01))
    assert f1_difference([TEXT], [[B]], [[A]], [[A]]).value == -1


def test_it_agrees_with_the_benchmarks_measure_on_real_judgments():
    judgments, chance = read_file(real_data("gist/supreme_dev.jsonl.gz")), random.Random(0)
    spans = [
        [(at, at + chance.randrange(300)) for at in chance.sample(range(len(one.text) - 300), 9)]
        for one in judgments
    ]
    truth = [official_spans(one.text, one.gist) for one in judgments]
    scores = pooled_scores(count_clauses([one.text for one in judgments], spans, truth))
    assert scores == pytest.approx(scores | score(judgments, spans))
