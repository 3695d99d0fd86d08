import os
import subprocess
import sys

import pytest

from models_app.core.cards import STARTERS
from models_app.gist.card import KIND
from models_app.gist.model import GistModel
from models_app.problems import Problem

ON_A_MAC = """
import os, sys
sys.platform = "darwin"
import models_app
assert not {"lightgbm", "sklearn", "torch"} & set(sys.modules)
print(os.environ["OMP_NUM_THREADS"], os.environ["MKL_NUM_THREADS"])
"""


def test_a_mac_gets_one_thread_before_any_library_loads():
    many = os.environ | {"OMP_NUM_THREADS": "8", "MKL_NUM_THREADS": "8"}
    printed = subprocess.check_output([sys.executable, "-c", ON_A_MAC], env=many, text=True)
    assert printed == "1 1\n"


@pytest.mark.parametrize(
    ("system", "complaint", "advice"),
    [
        ("darwin", "dlopen(): Library not loaded: @rpath/libomp.dylib\n", "brew install libomp"),
        ("linux", "libgomp.so.1: cannot open shared object file", "libgomp1"),
        ("win32", "Could not find module 'lib_lightgbm.dll'", "Visual C++"),
    ],
)
def test_a_missing_library_is_explained_in_a_line(monkeypatch, tmp_path, system, complaint, advice):
    GistModel.load(STARTERS / KIND)
    (tmp_path / "lightgbm.py").write_text(f"raise OSError({complaint!r})")
    monkeypatch.delitem(sys.modules, "lightgbm")
    monkeypatch.syspath_prepend(tmp_path)
    with monkeypatch.context() as patch, pytest.raises(Problem) as raised:
        patch.setattr(sys, "platform", system)
        GistModel.load(STARTERS / KIND)
    [line] = str(raised.value).splitlines()
    assert advice in line
