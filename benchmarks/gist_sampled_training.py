"""What it costs in F1 to fit `fast` to a sample, and learn the other judgments as a correction.

    RIYU_REAL_DATA=... python -m benchmarks.gist_sampled_training

A large training does that beyond 2,500 judgments. There are not so many official gists at hand,
so the sample is made smaller here.
"""

from unittest.mock import patch

from models_app.gist.model import GistModel
from models_app.gist.scorers import large_training
from tests.models_app.gist.real_judgments import read_set, score_model

SAMPLES = (40, 150)


def main() -> None:
    examples = [one.example for one in read_set("supreme_train")]
    dev, test = [read_set("supreme_dev")[0].example], read_set("supreme_test")
    print("| Fitted | F1 of the sample alone | With the rest as a correction |\n|---|---|---|")
    for size in (*SAMPLES, len(examples)):
        with patch.object(large_training, "MOST_FITTED", size):
            sample, rest = large_training.split_for_fitting(examples)
            alone = whole = GistModel.fit(sample, recipe="fast", dev=dev)
            if rest:
                whole = large_training.fit_in_bounded_memory(examples, recipe="fast", dev=dev)
        scores = (f"{score_model(model, test)['f1']:.3f}" for model in (alone, whole))
        print(f"| {size} | {' | '.join(scores)} |", flush=True)


if __name__ == "__main__":
    main()
