"""How well a model finds holdings, tells routine judgments, and reads citations.

    python -m benchmarks.gist_holdings [--model DIR]

Exits with 1 if a figure misses its target. docs/gist-model.md explains the figures.
"""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from itertools import compress
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score

from benchmarks.gist_sets import interpretations, model_labelled, read_rows, routine_texts
from models_app.gist.evaluation.measures import count_clauses, pooled_scores
from models_app.gist.examples import Example
from models_app.gist.model import GistModel, starter
from models_app.gist.precedent.citations import read_citations
from models_app.gist.prediction import Prediction
from tests.models_app.gist.real_judgments import Judgment, read_set, score

Figures = dict[str, Any]

# The least and the most that each figure may be.
TARGETS = {
    ("supreme/civil", "average_precision"): (0.73, 1),
    ("supreme/civil", "triage_auc"): (0.82, 1),
    ("supreme/criminal", "f1"): (0.76, 1),
    ("supreme/criminal", "f1_best_of_3"): (0.85, 1),
    ("supreme/criminal", "no_proposal"): (0, 0.03),
    ("routine", "proposed"): (0, 0.25),
    ("citing", "named"): (0.95, 1),
}


def on_official_gists(model: GistModel, judgments: Sequence[Judgment]) -> Figures:
    predictions = model.predict(judgment.text for judgment in judgments)
    best = [
        max([found.spans, *found.alternatives[:2]], key=lambda spans: score([one], [spans])["f1"])
        for one, found in zip(judgments, predictions, strict=True)
    ]
    return {
        "judgments": len(judgments),
        "labels": "official",
        **score(judgments, [found.spans for found in predictions]),
        "f1_best_of_3": score(judgments, best)["f1"],
        "no_proposal": fmean(not found.spans for found in predictions),
    }


def on_quotations(model: GistModel, case_type: str) -> Figures:
    rows = [row for row in read_rows("gist/quoted_test") if row["case_type"] == case_type]
    judgments = [Judgment(row["text"], row["gist"], "") for row in rows]
    predictions = model.predict(judgment.text for judgment in judgments)
    pairs = zip(judgments, predictions, strict=True)
    precisions = [average_precision(one, found) for one, found in pairs if one.gold]
    figures = {"judgments": len(rows), "labels": "quoted", "average_precision": fmean(precisions)}
    if case_type == "civil":
        # Only among these were quoted and unquoted judgments drawn alike.
        alike = [row["id"].endswith("判決") and row["date"] < "2000" for row in rows]
        figures["triage_auc"] = roc_auc_score(
            [bool(row["gist"]) for row in compress(rows, alike)],
            [found.priority for found in compress(predictions, alike)],
        )
    return figures


def average_precision(judgment: Judgment, prediction: Prediction) -> float:
    by_character = np.zeros(len(judgment.text))
    for (start, end), value in zip(prediction.sentences, prediction.scores, strict=True):
        by_character[start:end] = value
    scores = [by_character[(start + end) // 2] for start, end in judgment.clauses]
    return float(
        average_precision_score([at in judgment.gold for at in range(len(scores))], scores)
    )


def on_model_labels(model: GistModel, examples: Sequence[Example]) -> Figures:
    texts = [example.text for example in examples]
    predictions = model.predict(texts)
    wanted = [example.spans for example in examples]
    counts = count_clauses(texts, [found.spans for found in predictions], wanted)
    has_gist = np.array([bool(spans) for spans in wanted])
    priorities = np.array([found.priority for found in predictions])

    def auc(drawn: np.ndarray) -> float:
        return float(roc_auc_score(has_gist[drawn], priorities[drawn]))

    low, high = interval(auc, has_gist)
    return {
        "judgments": len(examples),
        "with_gist": int(has_gist.sum()),
        "labels": "model-labelled",
        **pooled_scores(counts),
        "triage_auc": auc(np.arange(len(examples))),
        "triage_auc_low": low,
        "triage_auc_high": high,
        "proposed_without_gist": fmean(bool(one.spans) for one in compress(predictions, ~has_gist)),
    }


def interval(measure: Callable[[np.ndarray], float], has_gist: np.ndarray) -> list[float]:
    """The middle 95% over resamples of the judgments that have both kinds in them."""
    draws = np.random.default_rng(0).integers(len(has_gist), size=(2000, len(has_gist)))
    values = [measure(drawn) for drawn in draws if len(set(has_gist[drawn])) == 2]
    return [float(value) for value in np.quantile(values, [0.025, 0.975])]


def on_routine_judgments(model: GistModel) -> Figures:
    reasons = [found.no_proposal or "proposed" for found in model.predict(routine_texts())]
    shares = {reason: reasons.count(reason) / len(reasons) for reason in {"proposed", *reasons}}
    return {"judgments": len(reasons), **dict(sorted(shares.items()))}


def on_citing_judgments() -> Figures:
    named = []
    for row in read_rows("judgments/citing"):
        cases = {citation.case for citation in read_citations(row["text"])}
        named += [case.replace("臺上", "台上") in cases for case in row["quotes"]]
    return {"cases": len(named), "named": fmean(named)}


def accuracy_by_category(model: GistModel) -> dict[str, Figures]:
    """What the starter's card records."""
    accuracy = {
        "supreme/criminal": on_official_gists(model, read_set("supreme_test")),
        "supreme/civil": on_quotations(model, "civil"),
        "constitutional/constitutional": on_official_gists(model, interpretations()[1]),
    }
    return {category: rounded(figures) for category, figures in accuracy.items()}


def rounded(figures: Figures) -> Figures:
    return {
        name: round(float(value), 4) if isinstance(value, float) else value
        for name, value in figures.items()
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path)
    folder = parser.parse_args().model
    model = GistModel.load(folder) if folder else starter()
    figures = accuracy_by_category(model) | {
        "quoted criminal": on_quotations(model, "criminal"),
        "administrative and lower courts": on_model_labels(model, model_labelled("measure")),
        "routine": on_routine_judgments(model),
        "citing": on_citing_judgments(),
    }
    for name, some in figures.items():
        print(name, json.dumps(rounded(some)))
    missed = [
        f"{name} {figure}"
        for (name, figure), (least, most) in TARGETS.items()
        if not least <= figures[name][figure] <= most
    ]
    print("Missed:", ", ".join(missed) or "nothing")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
