import numpy as np
import pytest

from models_app.gist.study.scorer import PublishedScorer
from tests.models_app.gist.fictional import examples
from tests.models_app.gist.study.tiny import small, truth

CIVIL_DISTRICT = ["臺灣虛構地方法院民事判決　　　　110年度訴字第9999號", "原　　　告　虛小明"]


def two_courts(count, seed, district_chooses="經查"):
    """They word their reasons alike, so one model cannot serve their different tastes."""
    district = examples(count, seed=seed + 10, choose=district_chooses, caption=CIVIL_DISTRICT)
    return examples(count, seed=seed) + district


def train(data, dev, by="level", fewest=10):
    recipe = small("logistic", context=0, specialists=by, specialist_judgments=fewest)
    return PublishedScorer.train(recipe, data, dev)


@pytest.mark.parametrize(
    ("by", "groups"),
    [
        ("level", {"supreme", "district"}),
        ("case_type", {"criminal", "civil"}),
        ("kind", {"supreme/criminal", "district/civil"}),
    ],
)
def test_each_court_gets_the_specialist_that_beat_the_general_model(by, groups, tmp_path):
    train(two_courts(10, 0), two_courts(5, 1), by).write(tmp_path)
    scorer = PublishedScorer.read(tmp_path)
    assert set(scorer.specialists) == {trial.group for trial in scorer.trials} == groups
    unseen = two_courts(3, 2)
    proposed = np.array(scorer.scores([one.text for one in unseen])) >= scorer.threshold
    np.testing.assert_array_equal(proposed, [truth(one) for one in unseen])


def test_a_specialist_that_is_no_better_is_dropped():
    scorer = train(two_courts(10, 0, "按"), two_courts(5, 1, "按"))
    assert [trial.won for trial in scorer.trials] == [False, False]
    assert scorer.specialists == {}


def test_none_is_tried_without_enough_to_train_on_or_to_judge_by():
    assert train(two_courts(10, 0), two_courts(5, 1), fewest=11).trials == []
    assert train(two_courts(10, 0), two_courts(4, 1)).trials == []
    assert train(examples(10), examples(5, seed=1)).trials == []
