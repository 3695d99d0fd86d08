"""Simulated people, for checking how often the intervals cover the true value."""

from dataclasses import dataclass

import numpy as np

from annotate.agreement.coefficients import summarise

STATISTICS = ("observed", "cohen", "fleiss", "alpha", "ac1")


@dataclass(frozen=True)
class Design:
    name: str
    units: int = 200
    people: int = 2
    missing: float = 0.0
    # Units are judgments of 20 to 80 sentences, and some judgments are harder than others.
    clustered: bool = False


def truth(rare: float, kappa: float) -> dict[str, float]:
    by_chance = 2 * rare * (1 - rare)
    observed = 1 - by_chance * (1 - kappa)
    ac1 = (observed - by_chance) / (1 - by_chance)
    return {"observed": observed, "cohen": kappa, "fleiss": kappa, "alpha": kappa, "ac1": ac1}


def draw(design: Design, rare: float, kappa: float, random: np.random.Generator) -> tuple:
    """The arguments of `summarise` for one simulated study."""
    if design.clustered:
        cluster = np.repeat(np.arange(design.units), random.integers(20, 81, design.units))
        care = np.sqrt(random.beta(3 * kappa, 3 * (1 - kappa), design.units))[cluster]
    else:
        cluster = np.arange(design.units)
        care = np.full(design.units, np.sqrt(kappa))
    shape = (design.people, len(cluster))
    true_class = random.random(len(cluster)) < rare
    labels = np.where(random.random(shape) < care, true_class, random.random(shape) < rare)
    person, item = np.nonzero(random.random(shape) >= design.missing)
    return item, person, labels[person, item], cluster[item] if design.clustered else None


def coverage(design: Design, rare: float, kappa: float, runs: int, seed: int) -> dict[str, float]:
    random, true = np.random.default_rng(seed), truth(rare, kappa)
    covered = {name: 0 for name in STATISTICS if name != "cohen" or design.people == 2}
    for _ in range(runs):
        summary = summarise(*draw(design, rare, kappa, random))
        for name in covered:
            estimate = getattr(summary, name)
            covered[name] += (
                estimate.low is not None and estimate.low <= true[name] <= estimate.high
            )
    return {name: hits / runs for name, hits in covered.items()}
