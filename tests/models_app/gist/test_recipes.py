import subprocess
import sys
from dataclasses import replace

import pytest

from models_app.gist.recipes import RECIPES, recipe_named
from models_app.gist.study.recipes import PUBLISHED
from models_app.problems import Problem


def test_every_recipe_is_listed_and_described():
    assert set(RECIPES) == {"fast", "best", *PUBLISHED}
    assert all(name == recipe.name and recipe.summary for name, recipe in RECIPES.items())
    assert {"fast", "best", "bagged"} <= {name for name in RECIPES if RECIPES[name].offered}


def test_settings_follow_the_name():
    written = "baseline, encoder=/some/a=b ,context=5,dropout=.1,simple_features=Yes"
    changes = {"encoder": "/some/a=b", "context": 5, "dropout": 0.1, "simple_features": True}
    assert recipe_named(written) == replace(RECIPES["baseline"], **changes)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("slow,trees=3", "no recipe called slow. Choose from: fast, best"),
        ("fast,tres=3", "“tres=3” is not NAME=VALUE with one of these names: penalty"),
        ("fast,trees", "is not NAME=VALUE"),
        ("fast,name=other", "is not NAME=VALUE"),
        ("fast,trees=1.5", "trees cannot be “1.5”. It takes a value like 400"),
        ("fast,penalty=nan", "penalty cannot be “nan”"),
        ("fast,folds=1", "folds must be from 2 to 100"),
        ("best,nets=99", "nets must be from"),
        ("bagged,simple_features=maybe", "a value like true"),
    ],
)
def test_a_wrong_setting_is_explained(written, cause):
    with pytest.raises(Problem, match=cause):
        recipe_named(written)


@pytest.mark.slow
def test_recipes_and_the_starter_import_nothing_heavy():
    script = """
import sys
import models_app.gist.reasons, models_app.gist.recipes
print(*sorted({"lightgbm", "torch"} & set(sys.modules)), end="|")
from models_app.gist.model import starter
starter().predict(["按虛構之法，應從寬解釋。"])
print(*sorted({"torch", "transformers", "gensim"} & set(sys.modules)), end="")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "|")
