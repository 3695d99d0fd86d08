import pytest

from models_app.gist.examples import Example
from models_app.gist.model import GistModel, starter
from models_app.gist.scorers import large_training
from models_app.gist.scorers.large_training import fit_in_bounded_memory, split_for_fitting
from tests.support import scenes


def witness_as_gist(row):
    text = row["text"]
    start = text.index("經查證人")
    return Example(text, [(start, text.index("。", start) + 1)])


def test_the_sample_is_even_and_whole_when_it_can_be(monkeypatch):
    monkeypatch.setattr(large_training, "MOST_FITTED", 3)
    assert split_for_fitting(range(2)) == ([0, 1], [])
    assert split_for_fitting(range(7)) == ([0, 2, 4], [1, 3, 5, 6])


@pytest.mark.slow
def test_judgments_beyond_the_sample_are_learnt_too(monkeypatch, tmp_path):
    monkeypatch.setattr(large_training, "MOST_FITTED", 2)
    new, *examples = map(witness_as_gist, scenes.judgments(21))
    fit_in_bounded_memory(examples, recipe="fast,trees=5", base=starter()).save(tmp_path)
    model = GistModel.load(tmp_path)
    assert len(set(model.card.documents) - set(starter().card.documents)) == 20
    [found] = model.predict([new.text])
    assert [new.spans[0][1]] == [end for _, end in found.spans]
