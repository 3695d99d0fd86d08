"""How often the 95% intervals cover the true value, by simulation.

    python -m benchmarks.agreement_coverage [--runs N] [--seed N]

Every item has a true class. A person reads it rightly with a certain chance, and otherwise
answers at random with the class shares, so every kappa's true value is that chance squared.
Exits with 1 if any coverage at 200 items falls outside 92 to 98%.
"""

import argparse
import itertools
import sys

from tests.agreement.simulation import STATISTICS, Design, coverage

DESIGNS = (
    Design("2 people"),
    Design("3 people, 20% missing", people=3, missing=0.2),
    Design("200 judgments", clustered=True),
    Design("30 judgments", units=30, clustered=True),
)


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
