"""How well alignment and a model find official gists, and how well its scores are calibrated.

    python -m benchmarks.gist_accuracy [--model DIR] [SET ...]

Exits with 1 if, on supreme_test, alignment is under F1 0.95 or the model under 0.75.
"""

import argparse
import sys
from pathlib import Path

import numpy as np

from models_app.gist.examples import Example
from models_app.gist.model import GistModel, starter
from models_app.spans import chosen
from tests.models_app.gist.real_judgments import read_set, score, score_model

TARGETS = {"Alignment": 0.95, "Model": 0.75}
BANDS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1)


def print_calibration(model: GistModel, examples: list[Example]) -> None:
    scores, truth = [], []
    for example, found in zip(examples, model.predict(one.text for one in examples), strict=True):
        scores += found.scores
        truth += chosen(example.text, found.sentences, example.spans)
    print("\n| Score | Sentences | Mean score | Share that is gist |\n|---|---|---|---|")
    totals = (
        np.histogram(scores, BANDS, weights=one)[0] for one in (None, scores, 1.0 * np.array(truth))
    )
    for low, high, count, claimed, right in zip(BANDS, BANDS[1:], *totals, strict=False):
        if count:
            print(f"| {low} to {high} | {count:,} | {claimed / count:.2f} | {right / count:.2f} |")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["supreme_dev", "supreme_test"])
    parser.add_argument("--model", type=Path)
    options = parser.parse_args()
    model = GistModel.load(options.model) if options.model else starter()
    print("| Set | Method | Precision | Recall | F1 |\n|---|---|---|---|---|")
    met = True
    for name in options.sets:
        judgments = read_set(name)
        results = {
            "Alignment": score(judgments, [judgment.example.spans for judgment in judgments]),
            "Model": score_model(model, judgments),
            "Everything": score(judgments, [[(0, len(judgment.text))] for judgment in judgments]),
        }
        for method, result in results.items():
            met &= name != "supreme_test" or result["f1"] >= TARGETS.get(method, 0)
            cells = " | ".join(f"{value:.3f}" for value in result.values())
            print(f"| {name} | {method} | {cells} |", flush=True)
    print_calibration(model, [judgment.example for judgment in read_set("supreme_test")])
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
