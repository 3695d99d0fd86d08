"""Every named recipe learns, and is the same model after being saved."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from models_app.gist.study.recipes import PUBLISHED
from models_app.gist.study.scorer import PublishedScorer
from models_app.problems import Problem
from tests.models_app.gist.fictional import examples
from tests.models_app.gist.study import tiny

UNSEEN = examples(8, seed=1)


@pytest.mark.slow
@pytest.mark.parametrize("name", PUBLISHED)
def test_a_recipe_learns_and_survives_saving(name, tmp_path):
    recipe = tiny.small(name)
    recipe = replace(recipe, members=max(2, len(recipe.classifier.split("+"))))
    if recipe.representation == "transformer":
        family = name if name in ("albert", "xlnet", "ernie") else "bert"
        encoder = tiny.encoder(tmp_path / "encoder", family)
        recipe = replace(recipe, encoder=encoder, layers=min(recipe.layers, 2), epochs=8)
    if recipe.words == "ckip":
        pytest.importorskip("ckip_transformers")
        recipe = replace(recipe, segmenter=tiny.ckip_segmenter(tmp_path / "ckip"))
    scorer = PublishedScorer.train(recipe, examples(16))
    # Guessing among the five reasons would find a fifth.
    assert tiny.share_found(scorer, UNSEEN) >= 0.75

    scorer.write(tmp_path / "model")
    assert {path.suffix for path in (tmp_path / "model").iterdir()} == {".json", ".npz"}
    again = PublishedScorer.read(tmp_path / "model")
    texts = [UNSEEN[0].text, ""]
    votes = again.votes(texts)
    members = len(recipe.member_classifiers)
    assert [some.shape for some in votes] == [(members, len(tiny.truth(UNSEEN[0]))), (members, 0)]
    np.testing.assert_allclose(votes[0], scorer.votes(texts)[0], atol=1e-6)


def test_baseline_has_the_shape_of_the_studys_winner():
    baseline = PUBLISHED["baseline"]
    assert (baseline.encoder, baseline.pooling) == ("google-bert/bert-base-chinese", "cls")
    assert (baseline.representation, baseline.context) == ("transformer", 15)
    assert baseline.ensemble == "bagging"
    assert baseline.member_classifiers in (["bilstm"] * 7, ["bigru"] * 7)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"context": 16}, "context must be from 0 to 15"),
        ({"dropout": float("nan")}, "dropout must be"),
        ({"words": "spaces"}, "jieba, ckip, characters"),
        ({"classifier": "gru+forest"}, "cannot be forest"),
        ({"classifier": "gru+lstm"}, "a member for each"),
    ],
)
def test_a_wrong_setting_is_named(changes, said):
    with pytest.raises(Problem, match=said):
        replace(PUBLISHED["bilstm"], **changes)


@pytest.mark.slow
def test_importing_loads_no_heavy_library():
    code = (
        "import sys, models_app.gist.study.recipes, models_app.gist.study.scorer;"
        "print({'torch', 'transformers', 'gensim', 'jieba', 'lightgbm'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
