import json

import pytest

from models_app.core.cards import STARTERS
from models_app.gist.model import starter
from models_app.gist.reflow import gist_text
from models_app.spans import merge
from tests.formats.samples import HOLDING, JUDGMENT, json_lines, saved
from tests.models_app.gist.fictional import RULE

UNRELATED = "天氣晴朗，萬里無雲。"


def judgments(folder, numbers, name):
    rows = (
        {"id": n, "text": JUDGMENT.replace("貨物", f"貨物{n}箱"), "gist": HOLDING} for n in numbers
    )
    return saved(folder, json_lines(*rows), name)


def test_suggestions_are_the_starters_with_offsets_into_the_text_as_given(riyu, tmp_path):
    saved(tmp_path, JUDGMENT.encode("cp950"))
    saved(tmp_path, json_lines({"id": 5, "text": JUDGMENT}), "in.jsonl")
    done = riyu("gist_suggest", "in.txt", "in.jsonl")
    [found] = starter().predict([JUDGMENT])
    spans = merge(JUDGMENT, found.spans)
    expected = {
        "text": JUDGMENT,
        "spans": [list(span) for span in spans],
        "gist": gist_text(JUDGMENT, spans),
        **json.loads(json.dumps(found.suggestion_fields(JUDGMENT))),
    }
    assert (done.status, done.rows) == (0, [{"id": "in.txt", **expected}, {"id": 5, **expected}])
    assert "not measured" not in done.err


def test_suggestions_have_scores_a_priority_alternatives_and_citations(riyu, tmp_path):
    text = f"{RULE}又燈油應由看守保管（87台上9284判決參照）。次按{HOLDING}"
    (row,) = riyu("gist_suggest", saved(tmp_path, json_lines({"text": text}))).rows
    assert "".join(text[start:end] for start, end, _ in row["sentences"]) == text
    assert 0 < row["priority"] < 1
    assert row["alternatives"] and row["spans"] not in row["alternatives"]
    (citation,) = row["citations"]
    assert citation["case"] == "最高法院87年度台上字第9284號"
    assert text[slice(*citation["span"])] == "87台上9284"


def test_an_unfamiliar_kind_of_judgment_is_pointed_out(riyu, tmp_path):
    path = saved(tmp_path, JUDGMENT.replace("最高法院刑事", "臺灣虛構地方法院民事"))
    assert "accuracy was not measured: 1." in riyu("gist_suggest", path).err


def test_a_model_of_the_other_kind_is_refused(riyu, tmp_path):
    done = riyu("gist_suggest", saved(tmp_path, JUDGMENT), "--model", STARTERS / "causal")
    assert (done.status, done.out) == (1, "") and "a gist model is needed" in done.err


def test_alignment_finds_the_gist_or_says_that_it_did_not(riyu, tmp_path):
    saved(tmp_path, json_lines(*({"text": JUDGMENT, "gist": g} for g in (HOLDING, UNRELATED, ""))))
    done = riyu("gist_align", "in.txt")
    found, lost = done.rows
    assert found["gist"] == HOLDING and gist_text(JUDGMENT, found["spans"]).endswith(HOLDING)
    assert lost["spans"] == [] and "in.txt:2: the gist was not found" in done.err
    assert done.status == 1 and "in.txt:3: the judgment has no official gist" in done.err


def test_a_trained_model_proposes_what_it_was_taught(riyu, tmp_path):
    train, dev = judgments(tmp_path, range(42), "train"), judgments(tmp_path, (40, 41), "dev")
    lost = saved(tmp_path, json_lines({"text": JUDGMENT, "gist": UNRELATED}))
    done = riyu("gist_train", train, lost, "--dev", dev, "--recipe", "fast", "--out", "m")
    (card,) = done.rows
    assert (done.status, card["details"]["judgments"], card["details"]["measured_on"]) == (0, 40, 2)
    assert "so it is left out" in done.err
    assert riyu("gist_suggest", dev, "--model", "m").rows[0]["gist"].endswith(HOLDING)


def test_training_can_build_on_the_starter(riyu, tmp_path):
    train = judgments(tmp_path, range(2), "train")
    (card,) = riyu("gist_train", train, "--base", "starter", "--seed", 4, "--out", "m").rows
    assert (card["details"]["base"], card["seed"]) == (starter().card.fingerprint, 4)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["train", "--dev", "absent"], "absent: no judgment has a gist"),
        (["train", "--dev", "train", "--base", "starter"], "in the development set too"),
    ],
)
def test_training_that_cannot_work_saves_nothing(riyu, tmp_path, arguments, cause):
    judgments(tmp_path, range(2), "train")
    done = riyu("gist_train", *arguments, "--out", "m")
    assert done.status == 1 and cause in done.err
    assert not (tmp_path / "m").exists()
