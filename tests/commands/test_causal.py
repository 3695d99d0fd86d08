import itertools

import pytest
from django.core.management import CommandError

from annotate.management import batches
from annotate.management.commands import causal_train
from models_app.causal.model import starter
from models_app.causal.pairs import Pair
from tests.formats.samples import STORY, json_lines, saved

RAIN = {"cause": "大雨が降った", "connective": "ので", "effect": "客が減った"}


def corpus(folder):
    """Fictional reports from the shops of a fictional town."""
    shops = ["花屋", "本屋", "魚屋", "酒屋", "米屋", "靴屋", "薬屋", "肉屋"]
    causes = ["雨が降った", "道が凍った", "工事が始まった", "祭りが終わった", "値段が上がった"]
    effects = ["客が減った", "売上が落ちた", "店を早く閉めた", "在庫が余った"]
    rows = (
        {"text": f"{shop}の前で{cause}{link}、今月は{shop}の{effect}。"}
        for shop, cause, link, effect in itertools.product(shops, causes, ("ので", "ため"), effects)
    )
    return saved(folder, json_lines(*rows), "corpus.jsonl")


def test_mining_writes_every_pair_with_its_source(riyu, tmp_path):
    saved(tmp_path, json_lines({"id": 7, "text": STORY}, {"id": "b", "text": STORY}))
    done = riyu("causal_mine", "in.txt")
    assert (done.status, [row["source"] for row in done.rows]) == (0, [7, 7, "b", "b"])
    assert done.rows[1] == {
        "id": "7/2",
        "source": 7,
        "sentence": "道が凍ったため、バスが遅れた。",
        "cause": "道が凍った",
        "connective": "ため",
        "effect": "バスが遅れた",
        "cause_shown": "道が凍った",
        "effect_shown": "バスが遅れた",
        "cause_event": "道＋凍る",
        "effect_event": "バス＋遅延",
    }
    assert "Pairs found: 4." in done.err


def test_mined_pairs_can_be_scored(riyu, tmp_path):
    mined = riyu("causal_mine", saved(tmp_path, STORY))
    scored = riyu("causal_score", saved(tmp_path, mined.out, "pairs.jsonl"))
    expected = starter().predict(
        [Pair(row["cause"], row["connective"], row["effect"]) for row in mined.rows]
    )
    assert [row["id"] for row in scored.rows] == [row["id"] for row in mined.rows]
    assert [row["probability"] for row in scored.rows] == expected


def test_explicit_names_every_connective_but_the_two_weak_ones(riyu, tmp_path):
    text = saved(tmp_path, "台風の影響で船が止まった。雪が降って、道が凍ったため、客が減った。")
    mined = {
        name: [row["connective"] for row in riyu("causal_mine", text, "--connectives", name).rows]
        for name in ("", "explicit", "Explicit,て")
    }
    assert list(mined.values()) == [["ため"], ["の影響で", "ため"], ["の影響で", "て", "ため"]]


def test_the_meaning_chooses_the_starter(riyu, tmp_path):
    pairs = saved(tmp_path, json_lines(RAIN))
    (row,) = riyu("causal_score", pairs, "--meaning", "common_sense").rows
    assert [row["probability"]] == starter("common_sense").predict([Pair(**RAIN)])
    refused = riyu("causal_score", pairs, "--meaning", "common_sense", "--model", tmp_path)
    assert (refused.status, refused.rows) == (1, [])
    labels = saved(tmp_path, json_lines({**RAIN, "causal": True}), "labels.jsonl")
    options = "--base", "starter", "--meaning", "common_sense", "--labels", labels, "--out", "m"
    (card,) = riyu("causal_train", *options).rows
    assert card["details"]["base"] == starter("common_sense").card.fingerprint


def test_scoring_keeps_the_good_rows(riyu, tmp_path):
    saved(tmp_path, json_lines({"id": 1, "cause": "雨だ"}, {"id": 2, **RAIN}))
    done = riyu("causal_score", "absent", "in.txt")
    assert (done.status, [row["id"] for row in done.rows]) == (1, [2])
    assert 'in.txt:1: there is no "effect" field.' in done.err


def test_training_is_repeatable_and_its_model_scores(riyu, tmp_path):
    pairs = saved(tmp_path, json_lines(RAIN))
    scores = []
    for out in ("a", "deep/b"):
        done = riyu("causal_train", corpus(tmp_path), "--recipe", "fast", "--out", out, "--seed", 3)
        assert (done.status, done.rows[0]["seed"], done.rows[0]["details"]["pairs"]) == (0, 3, 320)
        scores.append(riyu("causal_score", pairs, "--model", out).rows)
    assert scores[0] == scores[1] != riyu("causal_score", pairs).rows


def test_labels_teach_a_base_model(riyu, tmp_path):
    labels = saved(tmp_path, json_lines({**RAIN, "causal": False}))
    assert riyu("causal_train", "--labels", labels, "--base", "starter", "--out", "m").status == 0
    (before,), (after,) = (riyu("causal_score", labels, *m).rows for m in ([], ["--model", "m"]))
    assert after["probability"] < before["probability"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["in.txt", "--out", "m"], "too small for a bootstrap"),
        (["absent", "--base", "starter", "--out", "m"], "nothing to train on"),
        (["in.txt", "--out", "."], "is not empty"),
        (["in.txt", "--out", "in.txt/m"], "in.txt/m cannot be written"),
        (["in.txt", "--base", "absent", "--out", "m"], "absent is not a model folder"),
    ],
)
def test_training_that_cannot_work_saves_nothing(riyu, tmp_path, arguments, cause):
    path = saved(tmp_path, STORY)
    done = riyu("causal_train", *arguments)
    assert (done.status, done.out) == (1, "") and cause in done.err
    assert list(tmp_path.iterdir()) == [path]


def test_a_bad_option_is_named(riyu):
    with pytest.raises(CommandError, match="--seed"):
        riyu("causal_train", "in.txt", "--out", "m", "--seed", "-1")
    assert (
        "no recipe called slow" in riyu("causal_train", "x", "--out", "m", "--recipe", "slow").err
    )
    assert "does not mine のに" in riyu("causal_mine", "x", "--connectives", "から、のに").err


def test_further_connectives_are_mined_on_request(riyu, tmp_path):
    file = saved(tmp_path, "雪が降ったせいで、バスが遅れた。そのため、歩いて帰った。")
    found = {
        written: [row["connective"] for row in riyu("causal_mine", file, *written.split()).rows]
        for written in ("", "--connectives せいで,そのため", "--connectives ALL")
    }
    assert list(found.values()) == [[], ["せいで", "そのため"], ["せいで", "そのため", "て"]]


def test_several_workers_write_what_one_does(riyu, tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 500)
    one, two = (riyu("causal_mine", corpus(tmp_path), "--workers", count) for count in (1, 2))
    assert one == two
    assert len(one.rows) == 320


@pytest.mark.slow
def test_an_interrupted_bootstrap_resumes_and_reports_each_round(riyu, tmp_path, monkeypatch):
    labels = saved(tmp_path, json_lines({**RAIN, "causal": True}), "labels.jsonl")
    arguments = "causal_train", corpus(tmp_path), "--evaluation", labels, "--out"
    whole = riyu(*arguments, "whole")
    assert "evaluation accuracy 1.0" in whole.err

    def interrupt(self, done):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(causal_train.Narrator, "finished", interrupt)
        assert riyu(*arguments, "broken").status == 130
    resumed = riyu(*arguments, "broken")
    assert "Resuming" in resumed.err
    assert resumed.rows == whole.rows
    assert not list(tmp_path.glob(".*"))
