"""Peak memory of training, by the amount of data and the width of the window.

    python -m benchmarks.gist_memory [RECIPE]

Each run is a process of its own, and its peak is read as Linux reports it. The default is one
epoch of one of `baseline`'s nets, since the peak does not depend on how many follow. Encode the
judgments first, by training once, or the encoder's memory is counted too. Exits with 1 if more data
costs over twice as much with 15 units a side as with none; copied windows would cost 31 times.
"""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from models_app.gist.examples import Example
from models_app.gist.recipes import recipe_named
from models_app.gist.study.scorer import PublishedScorer
from tests.models_app.gist.real_judgments import read_set


def peak_megabytes(recipe: str, examples: list[Example]) -> float:
    PublishedScorer.train(recipe_named(recipe), examples)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> int:
    recipe = sys.argv[1] if len(sys.argv) > 1 else "baseline,members=1,epochs=1"
    examples = [judgment.example for judgment in read_set("supreme_train")]
    sets = [examples[::4], examples]
    print(f"| Units a side | {len(sets[0])} judgments | {len(sets[1])} judgments | Growth |")
    print("|---|---|---|---|")
    growth = {}
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for context in (0, 15):
            few, many = pool.map(peak_megabytes, [f"{recipe},context={context}"] * 2, sets)
            growth[context] = many - few
            print(f"| {context} | {few:.0f} MB | {many:.0f} MB | {many - few:.0f} MB |")
    ratio = growth[15] / max(growth[0], 1)
    print(f"\nGrowth with 15 units a side against none: {ratio:.2f}")
    return 0 if ratio <= 2 else 1


if __name__ == "__main__":
    sys.exit(main())
