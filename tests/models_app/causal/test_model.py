"""All sentences here are fictional."""

from dataclasses import replace

import numpy as np
import pytest

from models_app.causal.features.cues import PRIORS
from models_app.causal.model import CausalModel, starter
from models_app.causal.pairs import COMMON_SENSE, Labelled, Pair
from models_app.causal.scorers.classifier import PairClassifier
from models_app.causal.scorers.linear import WEIGHTS_FILE, LinearScorer
from models_app.core.cards import STARTERS
from models_app.problems import Problem, spell_out
from tests.models_app.causal.fiction import (
    PLACES,
    corpus,
    is_set_aside,
    labelled_by_outcome,
    pairs_in,
)
from tests.models_app.causal.real_pairs import auc, taught

CAUSE = Pair("大雪で道が凍った", "ため", "バスが遅れた")
PURPOSE = Pair("切符を買う", "ために", "駅へ行った")
BOTH = [CAUSE, PURPOSE]


@pytest.fixture(scope="module")
def model():
    return CausalModel.fit(corpus())


def same_weights(first, second):
    first, second = first.classifier.linear, second.classifier.linear
    return np.array_equal(first.cues, second.cues) and np.array_equal(first.wording, second.wording)


def test_the_starter_tells_a_cause_from_a_purpose():
    cause, purpose = starter().predict(BOTH)
    assert purpose < 0.5 < cause


def test_the_starter_is_small_and_holds_no_text():
    folder = STARTERS / "causal"
    assert {file.name for file in folder.iterdir()} == {"README.md", "model.json", WEIGHTS_FILE}
    assert sum(file.stat().st_size for file in folder.iterdir()) < 10**7
    with np.load(folder / WEIGHTS_FILE, allow_pickle=False) as saved:
        assert [name for name in saved if saved[name].dtype.kind not in "fi"] == ["cue_names"]
        assert "".join(saved["cue_names"]).isascii()


def test_any_pair_gets_a_probability():
    odd = [Pair("", "", ""), Pair("雨" * 100_000, "ので", "\ud800"), Pair("rain", "so", "wet")]
    assert [0 < probability < 1 for probability in starter().predict(odd)] == [True] * 3
    assert starter().predict([]) == []


def test_a_bootstrap_records_its_course(model):
    card = model.card
    assert (card.pairs, card.labelled, card.base) == (len(corpus()), 0, None)
    best = max(one["validation_accuracy"] for one in card.rounds)
    assert model.card.scores == {"validation_accuracy": best}
    assert best > 0.6
    assert "大雨" not in str(card)


@pytest.mark.slow
def test_order_and_streaming_change_nothing(model):
    again = CausalModel.fit(reversed(corpus()))
    assert again.card == model.card
    assert same_weights(again, model)


@pytest.mark.slow
def test_set_aside_documents_change_nothing(model):
    kept = [text for text in corpus() if not is_set_aside(text)]
    assert len(kept) < len(corpus())
    assert same_weights(CausalModel.fit(kept), model)


def test_labels_on_excluded_and_set_aside_pairs_do_not_train():
    aside = next(filter(is_set_aside, corpus()))
    labels = [Labelled(pair, False) for pair in (CAUSE, *pairs_in(aside))]
    fitted = CausalModel.fit([aside], labelled=labels, exclude=[CAUSE.key], base=starter())
    assert fitted.card.labelled == 0
    assert same_weights(fitted, starter())


@pytest.mark.parametrize("size", [0, 1, 30])
def test_too_little_text_keeps_the_base_and_says_so(size):
    fitted = CausalModel.fit(corpus()[:size], base=starter())
    assert fitted.predict(BOTH) == starter().predict(BOTH)
    assert f"of its {size} pairs" in spell_out(fitted.card.stopped)


def test_too_little_text_without_a_base_is_refused():
    with pytest.raises(Problem, match="too small for a bootstrap"):
        CausalModel.fit(corpus()[:30])


def test_an_unknown_recipe_is_refused():
    with pytest.raises(Problem, match="Choose from: fast"):
        CausalModel.fit([], recipe="quick")


def test_a_new_corpus_moves_the_base_a_little():
    fitted = CausalModel.fit(corpus(), base=starter())
    assert 0 < np.abs(np.subtract(fitted.predict(BOTH), starter().predict(BOTH))).max() < 0.05


def test_one_label_moves_its_pair_its_way_and_leaves_the_base_alone():
    before = starter().predict([CAUSE])
    no, yes = (taught([Labelled(CAUSE, causal)]).predict([CAUSE]) for causal in (False, True))
    assert no < before < yes
    assert starter().predict([CAUSE]) == before


def test_the_later_of_two_labels_counts():
    twice = taught([Labelled(CAUSE, True), Labelled(CAUSE, False)])
    assert same_weights(twice, taught([Labelled(CAUSE, False)]))


def test_many_labels_teach_a_new_guideline():
    fitted, unseen = taught(labelled_by_outcome(PLACES[:8])), labelled_by_outcome(PLACES[8:])
    assert auc(starter(), unseen) + 0.1 < auc(fitted, unseen) > 0.95
    assert fitted.card.scores["auc"] > fitted.card.scores["base_auc"] + 0.1


def test_labels_of_one_class_give_no_auc():
    labels = [item for item in labelled_by_outcome(PLACES[:2]) if item.causal]
    assert taught(labels).card.scores == {}


@pytest.mark.slow
def test_progress_rises_to_one():
    shares = []
    labels = labelled_by_outcome(["丘"])
    CausalModel.fit(corpus(), labelled=labels, progress=shares.append)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    assert max(np.diff(shares)) < 0.15


def test_a_cancel_stops_the_reading():
    def cancel(share_done):
        if share_done:
            raise InterruptedError

    documents = iter(corpus())
    with pytest.raises(InterruptedError):
        CausalModel.fit(documents, progress=cancel)
    assert len(list(documents)) > len(corpus()) / 2


def test_a_saved_model_loads_alike_and_is_never_overwritten(model, tmp_path):
    model.save(tmp_path / "model")
    loaded = CausalModel.load(tmp_path / "model")
    assert loaded.card == model.card
    assert same_weights(loaded, model)
    with pytest.raises(Problem, match="never overwritten"):
        starter().save(tmp_path / "model")


@pytest.mark.parametrize("kept_bytes", [0, 2, 500, -30])
def test_truncated_weights_are_named(model, tmp_path, kept_bytes):
    model.save(tmp_path / "model")
    weights = tmp_path / "model" / WEIGHTS_FILE
    weights.write_bytes(weights.read_bytes()[:kept_bytes])
    with pytest.raises(Problem, match=r"weights\.npz is missing, damaged"):
        CausalModel.load(tmp_path / "model")


@pytest.mark.parametrize(
    ("cause", "connective", "effect", "causal"),
    [
        ("台風", "の影響で", "客が減った", True),
        ("大雪", "により", "列車が遅れた", True),
        ("道が広がった", "ことで", "渋滞が減った", True),
        ("事故", "を受けて", "橋を閉じた", True),
        ("強風", "のため", "船は欠航した", True),
        ("事故防止", "のため", "柵を設けた", False),
        ("作家", "によって", "書かれた", False),
    ],
)
def test_the_starter_reads_causes_that_are_nouns(cause, connective, effect, causal):
    (probability,) = starter().predict([Pair(cause, connective, effect)])
    assert probability > 0.65 if causal else probability < 0.35


def test_a_version_from_before_a_cue_keeps_its_scores_and_its_successor_gains_the_cue(tmp_path):
    linear = starter().classifier.linear
    known = np.array([name != "influence" for name in PRIORS])
    older = LinearScorer(linear.cues * known, linear.wording, frozenset(["influence"]))
    replace(starter(), classifier=PairClassifier(older)).save(tmp_path / "old")
    stored = CausalModel.load(tmp_path / "old")
    storm, plain = Pair("台風", "の影響で", "客が減った"), Pair("台風", "だとか", "客が減った")
    assert stored.predict([storm]) == pytest.approx(stored.predict([plain]))
    successor = CausalModel.fit([], base=stored)
    assert successor.predict([storm]) == pytest.approx(starter().predict([storm]))


def test_the_common_sense_starter_doubts_what_the_text_merely_states():
    pair = Pair("材料が見当たらない", "ため", "景気は変わらない")
    assert starter(COMMON_SENSE).predict([pair])[0] < 0.5 < starter().predict([pair])[0]
    assert CausalModel.fit([], base=starter(COMMON_SENSE)).predict([pair])[0] < 0.5
