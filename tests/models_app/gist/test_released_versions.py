"""Versions of earlier releases keep their scores, and gain only what does not change those."""

import zipfile
from pathlib import Path

import pytest

from models_app.gist.model import GistModel

BACKUP = Path(__file__).parents[2] / "upkeep" / "released" / "format-1.zip"
RETRAINED = "models/gist-383a32bcce7f403598da6c3923f9911e"
# Fictional, as is the case that it cites.
TEXT = (
    "原告主張：被告撞毀燈塔等語。按看守係指管領燈火之人而言（最高法院99年度台上字第9998號判決參照）。"
    "倘僅偶然在場，自非看守。"
)
AS_RELEASED = [0.2576004237327165, 0.34065220266585433, 0.4429818920572278]


@pytest.fixture
def model(tmp_path):
    with zipfile.ZipFile(BACKUP) as backup:
        backup.extractall(tmp_path)
    return GistModel.load(tmp_path / RETRAINED)


def test_nothing_is_held_back_and_a_quotation_moves_only_the_priority(model):
    plain, quoted = model.predict([TEXT, TEXT], quoted=[[], [(0, 14)]])
    assert not model.triages
    assert plain.quoting == [False, True, False]
    assert plain.scores == quoted.scores == pytest.approx(AS_RELEASED, abs=1e-9)
    assert quoted.priority > plain.priority == pytest.approx(max(AS_RELEASED))
    assert len(plain.alternatives) == 2


def test_an_old_card_has_accuracy_only_for_its_one_category(model):
    assert model.card.accuracy == {}
    assert model.card.accuracy_for("district/civil") is None
