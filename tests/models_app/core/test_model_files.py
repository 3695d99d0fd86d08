import numpy as np
import pytest

from models_app.core.model_files import (
    new_model_folder,
    reading_arrays,
    reading_json,
    write_arrays,
    write_json,
)
from models_app.problems import Problem


def test_what_the_reader_finds_missing_is_damage_to_the_file(tmp_path):
    write_json(tmp_path / "a.json", {"word": "理由"})
    write_arrays(tmp_path / "a.npz", {"word": np.array(["理由"])})
    for read, name in ((reading_json, "a.json"), (reading_arrays, "a.npz")):
        with pytest.raises(Problem, match=name), read(tmp_path / name) as content:
            assert "理由" in content["word"]
            content["absent"]


def test_a_pickle_is_neither_written_nor_read(tmp_path):
    objects = np.array([{}])
    with pytest.raises(ValueError, match="pickle"):
        write_arrays(tmp_path / "a.npz", {"objects": objects})
    np.savez(tmp_path / "b.npz", objects=objects)
    with pytest.raises(Problem, match="damaged"), reading_arrays(tmp_path / "b.npz"):
        pass


def test_a_folder_that_was_not_finished_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), new_model_folder(tmp_path / "model") as unfinished:
        write_json(unfinished / "a.json", {})
        raise KeyboardInterrupt
    assert not list(tmp_path.iterdir())
