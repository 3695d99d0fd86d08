import shutil

import numpy as np
import pytest

from models_app.core.cards import STARTERS
from models_app.gist.model import GistModel, starter
from models_app.problems import Problem
from tests.models_app.gist.fictional import examples, judgment


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(STARTERS / "gist", tmp_path / "copy")


@pytest.mark.slow
def test_a_saved_model_holds_its_bases(folder, tmp_path):
    second = GistModel.fit(examples(5), base=GistModel.load(folder))
    third = GistModel.fit(examples(5, seed=1, choose="經查"), base=second)
    third.save(tmp_path / "third")
    shutil.rmtree(folder)
    loaded = GistModel.load(tmp_path / "third")
    assert loaded.card == third.card
    assert loaded.predict([judgment()]) == third.predict([judgment()])


@pytest.mark.slow
def test_the_files_hold_no_chinese_text_and_only_numeric_arrays(tmp_path):
    GistModel.fit(examples(5), base=starter()).save(tmp_path / "model")
    files = list((tmp_path / "model").iterdir())
    assert {file.suffix for file in files} == {".json", ".txt", ".npz"}
    for file in files:
        if file.suffix == ".npz":
            with np.load(file, allow_pickle=False) as arrays:
                assert {array.dtype.kind for array in arrays.values()} <= {"i", "f"}
        else:
            assert file.read_bytes().isascii()
            assert b"\\u" not in file.read_bytes()


@pytest.mark.parametrize("name", ["layers.json", "lexicon-0.npz", "trees-0.txt"])
@pytest.mark.parametrize("share_kept", [None, 0, 0.5])
def test_a_missing_or_truncated_file_is_named(folder, name, share_kept):
    whole = (folder / name).read_bytes()
    (folder / name).unlink()
    if share_kept is not None:
        (folder / name).write_bytes(whole[: int(len(whole) * share_kept)])
    with pytest.raises(Problem, match=name):
        GistModel.load(folder)


def test_a_model_with_other_features_is_refused(folder):
    record = folder / "layers.json"
    record.write_text(record.read_text().replace('"features": ', '"features": 9'))
    with pytest.raises(Problem, match="another version"):
        GistModel.load(folder)


def test_the_starter_is_small():
    assert sum(file.stat().st_size for file in (STARTERS / "gist").iterdir()) < 10_000_000
