"""How often the 95% intervals cover the true value, by simulation.

    python -m benchmarks.agreement_coverage [--runs N] [--seed N]

Every item has a true class. A person reads it rightly with a certain chance, and otherwise
answers at random with the class shares, so every kappa's true value is that chance squared.
Exits with 1 if any coverage at 200 items falls outside 92 to 98%.
"""

import argparse
import itertools
import sys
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


DESIGNS = (
    Design("2 people"),
    Design("3 people, 20% missing", people=3, missing=0.2),
    Design("200 judgments", clustered=True),
    Design("30 judgments", units=30, clustered=True),
)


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


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print("| Design | Shares | Kappa |", " | ".join(STATISTICS), "|")
    print("|---" * (3 + len(STATISTICS)) + "|")
    met = True
    for design, rare, kappa in itertools.product(DESIGNS, (0.5, 0.1), (0.2, 0.44, 0.8)):
        found = coverage(design, rare, kappa, options.runs, options.seed)
        met &= design.units < 200 or all(0.92 <= share <= 0.98 for share in found.values())
        cells = (f"{found[name]:.1%}" if name in found else "" for name in STATISTICS)
        shares = f"{100 * (1 - rare):.0f}:{100 * rare:.0f}"
        print(f"| {design.name} | {shares} | {kappa} |", " | ".join(cells), "|", flush=True)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
