"""Builds the common-sense starter from its labels, and measures it.

    RIYU_REAL_DATA=... python -m benchmarks.causal_common_sense [--out DIR]

The test pairs are only ever scored.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from models_app.causal.model import CausalModel, starter
from models_app.causal.pairs import COMMON_SENSE
from tests.models_app.causal.real_pairs import (
    auc,
    common_sense_labels,
    data_folder,
    right_answers,
    taught,
)

RESAMPLES = 2000


def report(name: str, right: list[bool], commoner: np.ndarray) -> None:
    gains = np.array(right, dtype=float) - commoner
    draws = np.random.default_rng(0).choice(gains, (RESAMPLES, len(gains))).mean(axis=1)
    low, high = np.quantile(draws, (0.025, 0.975))
    print(f"{name}: accuracy {np.mean(right):.3f}, {gains.mean():+.3f} ({low:+.3f}, {high:+.3f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, help="a new folder for the model")
    out = parser.parse_args().out
    sets = common_sense_labels(data_folder())
    fitted = taught(sets["train"])
    # To a project, these labels are a part of the starter, and never taught again or taken back.
    card = replace(fitted.card, self_made=None, stopped={})
    model = CausalModel(card, fitted.classifier, fitted.classifier.linear)
    test = sets["test"]
    if out:
        model.save(out)
    else:
        pairs = [one.pair for one in test]
        same = np.allclose(model.predict(pairs), starter(COMMON_SENSE).predict(pairs), atol=1e-3)
        print("The starter is what the labels give." if same else "The starter is stale.")
    truth = np.array([one.causal for one in test])
    commoner = (truth == (truth.mean() >= 0.5)).astype(float)
    print(f"{len(test)} pairs, {truth.mean():.3f} causal; gains are over the commoner answer")
    for name, scored in (("common sense", model), ("stated", starter())):
        report(f"{name}, AUC {auc(scored, test):.3f}", right_answers(scored, test), commoner)


if __name__ == "__main__":
    main()
