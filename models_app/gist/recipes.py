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
    # F1 peaks near half its own value when scores are probabilities. A little under that favours
    # recall: striking a sentence out is quicker than finding a missing one.
    threshold: float = 0.3
    # Building on a base: the share of a correction that counts. Even with many labels, a blend
    # with the base beats the correction in full.
    least_trust: float = 0.03
    most_trust: float = 0.7
    # Trust is halfway at this many judgments of a kind, plus `base_weight` for each one of that
    # kind that the base has seen.
    judgments_for_half_trust: float = 12.0
    base_weight: float = 0.07
    # What a judgment counts for towards other kinds, where the base has not seen those either.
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
