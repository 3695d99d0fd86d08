"""Named configurations of the gist model."""

from dataclasses import dataclass

from models_app.problems import Problem, gettext_noop


@dataclass(frozen=True)
class Recipe:
    name: str
    # The regressions on wording, and the folds that keep their own labels from the trees.
    penalty: float = 2.0
    folds: int = 5
    # The boosted trees
    trees: int = 300
    leaves: int = 12
    learning_rate: float = 0.03
    smallest_leaf: int = 30
    feature_share: float = 0.25
    # The cut that maximises F1 is half of that F1 when scores are probabilities.
    threshold: float = 0.36
    # Building on a base. A correction counts for half once it has seen this many judgments of a
    # kind, plus `base_weight` for each one of that kind that the base has seen.
    judgments_for_half_trust: float = 10.0
    base_weight: float = 0.5
    # The trust that a correction gets on kinds it has not seen, as a share of the usual.
    spillover: float = 0.1


RECIPES = {recipe.name: recipe for recipe in (Recipe("fast"),)}


def recipe_named(name: str) -> Recipe:
    if name not in RECIPES:
        raise Problem(
            gettext_noop("There is no recipe called %(name)s. Choose from: %(names)s."),
            name=name,
            names=", ".join(RECIPES),
        )
    return RECIPES[name]
