"""Named configurations of the causal model."""

from dataclasses import dataclass

from models_app.problems import Problem, gettext_noop


@dataclass(frozen=True)
class Recipe:
    # Self-made examples
    shortest_clause: int = 6
    fewest_positives: int = 50
    hard_negative_share: float = 0.8
    # The bootstrap. A smaller pool adds the same share of its pairs.
    rounds: int = 3
    pool_size: int = 6000
    added_per_round: int = 2000
    # Inverse strengths of regularisation, of which the development split chooses one.
    flexibilities: tuple[float, ...] = (0.3, 1.0, 3.0)
    # Self-made labels only resemble the real task, so what they teach counts for less.
    wording_weight: float = 0.5
    # The most that a bootstrap on new documents replaces of a base model's wording weights.
    new_corpus_share: float = 0.25
    # How far people's labels may move a weight, as the variance of a prior around its value.
    cue_variance: float = 1.0
    wording_variance: float = 4.0
    # The number of labels at which they get half of that freedom.
    labels_for_half_trust: int = 100


RECIPES = {"fast": Recipe()}


def recipe_named(name: str) -> Recipe:
    if name not in RECIPES:
        raise Problem(
            gettext_noop("There is no recipe called %(name)s. Choose from: %(names)s."),
            name=name,
            names=", ".join(RECIPES),
        )
    return RECIPES[name]
