"""What predicting and training cost, in processor time and against parsing in the same run.

    python -m benchmarks.gist_speed

Exits with 1 if ten times the text takes over twenty times as long to predict, or if predicting
takes 1 GB. Peak memory is read as Linux reports it.
"""

import resource
import sys
import time
from collections.abc import Callable
from functools import partial

from models_app.gist.align import align
from models_app.gist.model import GistModel, starter
from models_app.gist.text.parse import parse
from tests.models_app.gist.real_judgments import read_set

# Texts that would show up any step that grows faster than its input.
AWKWARD = {
    "no punctuation": "甲",
    "one-word sentences": "按。",
    "open brackets": "「（",
    "list items": "一、按\n",
    "spaces": "主\u3000 ",
    "digits": "中華民國1",
}


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def growth(model: GistModel, text: str) -> float:
    small, large = (
        min(seconds(partial(model.predict, [text * times])) for _ in range(3)) for times in (1, 10)
    )
    return large / small


def main() -> int:
    judgments = read_set("supreme_test")
    texts = [judgment.text for judgment in judgments]
    model = starter()
    costs = {
        "Parse": seconds(lambda: [parse(text) for text in texts]),
        "Align, parsing included": seconds(lambda: [align(j.text, j.gist) for j in judgments]),
        "Predict, parsing included": seconds(lambda: model.predict(texts)),
    }
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    examples = [judgment.example for judgment in judgments]
    costs["Retrain, with cross-validation"] = seconds(lambda: GistModel.fit(examples, base=model))
    print("| Work | Against parsing | Judgments a second |\n|---|---|---|")
    for work, cost in costs.items():
        print(f"| {work} | {cost / costs['Parse']:.1f} | {len(texts) / cost:.0f} |")
    print(f"\nPeak memory after predicting: {megabytes:.0f} MB\n")

    samples = {name: piece * (10_000 // len(piece)) for name, piece in AWKWARD.items()}
    ratios = {name: growth(model, text) for name, text in samples.items()}
    print("| Text | Time for 100,000 characters against 10,000 |\n|---|---|")
    for name, ratio in ratios.items():
        print(f"| {name} | {ratio:.1f} |")
    return 0 if megabytes < 1024 and max(ratios.values()) <= 20 else 1


if __name__ == "__main__":
    sys.exit(main())
