import json
from dataclasses import replace

import pytest

from models_app.causal.card import CausalCard
from models_app.core.cards import CARD_FILE, STARTERS, Card, read_card, read_card_as
from models_app.gist.card import GistCard
from models_app.problems import Problem


def stored(folder):
    return json.loads((folder / CARD_FILE).read_bytes())


@pytest.mark.parametrize(
    ("card_class", "kind"),
    [(GistCard, "gist"), (CausalCard, "causal"), (Card, "gist"), (Card, "causal")],
)
def test_a_released_card_is_written_back_as_it_was(card_class, kind, tmp_path):
    read_card_as(card_class, STARTERS / kind, kind).write(tmp_path)
    released = stored(STARTERS / kind)
    released["details"].setdefault("documents", [])
    assert stored(tmp_path) == released


def test_a_detail_that_no_field_names_is_carried(tmp_path):
    card = read_card_as(GistCard, STARTERS / "gist", "gist")
    assert "supreme/criminal" in card.categories and card.other_details == {}
    replace(card, other_details={"later": [1]}).write(tmp_path)
    assert read_card_as(GistCard, tmp_path, "gist").other_details == {"later": [1]}


def test_another_task_s_card_is_named_as_such():
    with pytest.raises(Problem, match="holds a causal model, and a gist model is needed"):
        read_card_as(GistCard, STARTERS / "causal", "gist")


@pytest.mark.parametrize("change", [{"details": []}, {"details": None}, {"surplus": 1}])
def test_a_misshapen_card_is_refused(change, tmp_path):
    (tmp_path / CARD_FILE).write_text(json.dumps(stored(STARTERS / "gist") | change))
    with pytest.raises(Problem, match="not a model folder"):
        read_card(tmp_path, "gist")
