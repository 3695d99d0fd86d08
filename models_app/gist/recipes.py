"""Named configurations of the gist model."""

from dataclasses import dataclass

from models_app.core.recipes import parse_recipe, require_within
from models_app.gist.study.recipes import PUBLISHED
from models_app.gist.study.settings import PublishedRecipe
from models_app.problems import gettext_noop


@dataclass(frozen=True)
class TreeRecipe:
    """What `fast` and `best` have in common."""

    name: str
    summary: str = ""
    # Whether the admin's menu lists it.
    offered: bool = True
    # The regressions on wording, and the folds that keep their own labels from the trees.
    penalty: float = 2.0
    folds: int = 5
    # The boosted trees
    trees: int = 400
    leaves: int = 12
    learning_rate: float = 0.045
    smallest_leaf: int = 30
    feature_share: float = 0.25
    # F1 peaks near half its own value when scores are probabilities. A little under that favours
    # recall: striking a sentence out is quicker than finding a missing one.
    threshold: float = 0.35

    def __post_init__(self) -> None:
        require_within(
            self,
            penalty=(0.001, 1000),
            folds=(2, 100),
            trees=(1, 100_000),
            leaves=(2, 4096),
            learning_rate=(0.0001, 1),
            smallest_leaf=(1, 100_000),
            feature_share=(0.01, 1),
            threshold=(0.01, 0.99),
        )


@dataclass(frozen=True)
class FastRecipe(TreeRecipe):
    # Building on a base: the most of a correction that counts. Even with many labels, a blend with
    # the base beats the correction in full.
    most_trust: float = 0.7

    def __post_init__(self) -> None:
        super().__post_init__()
        require_within(self, most_trust=(0, 1))


@dataclass(frozen=True)
class StarterRecipe(FastRecipe):
    """Trains the stage that triages. That takes judgments of every kind, so no menu offers it."""

    trees: int = 600
    leaves: int = 24
    learning_rate: float = 0.035
    feature_share: float = 0.2


@dataclass(frozen=True)
class BestRecipe(TreeRecipe):
    # The top of the cross-validated F1 curve.
    threshold: float = 0.38
    forests: int = 3
    nets: int = 4
    # Of each direction of a net.
    width: int = 48
    dropout: float = 0.4
    epochs: int = 6
    net_learning_rate: float = 0.004

    def __post_init__(self) -> None:
        super().__post_init__()
        require_within(
            self,
            forests=(1, 32),
            nets=(1, 32),
            width=(1, 2048),
            dropout=(0, 0.9),
            epochs=(1, 1000),
            net_learning_rate=(0.000001, 1),
        )


EnsembleRecipe = BestRecipe | PublishedRecipe
AnyRecipe = FastRecipe | EnsembleRecipe

FAST = FastRecipe("fast", gettext_noop("Trains in seconds, and learns the most from a few labels."))
BEST = BestRecipe(
    "best",
    gettext_noop(
        "The most accurate: boosted trees and recurrent nets vote. It trains in a minute or two, "
        "with no download."
    ),
)
STARTER = StarterRecipe("starter", offered=False)
RECIPES: dict[str, AnyRecipe] = {FAST.name: FAST, BEST.name: BEST, **PUBLISHED}


def recipe_named(written: str) -> AnyRecipe:
    return parse_recipe(written, RECIPES)
