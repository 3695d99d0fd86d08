"""Scoring with a transformer recipe from a cold cache, against a plain transformers loop.

    python -m benchmarks.gist_encoding MODEL_FOLDER [--judgments N]

The loop encodes one sentence at a time in float32, and is timed for that alone. Riyu is timed for
the whole of `predict`. Both have their encoder loaded first. The loop's vectors then go through the
same nets, to show what the lower precision does to F1. Exits with 1 if Riyu is under twice as fast
(three times with bfloat16), or if F1 moves by over 0.005.
"""

import argparse
import os
import platform
import re
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import torch

from models_app.gist.model import GistModel
from models_app.gist.study.units import Units
from models_app.neural.cache import Cache
from models_app.neural.devices import choose_device, describe_device
from models_app.neural.encoder import MOST_TOKENS, encoder_named
from models_app.neural.precision import choose_dtype
from models_app.neural.pretrained import identity, load_model, load_tokenizer
from models_app.neural.vectors import POOLINGS
from tests.models_app.gist.real_judgments import read_set, score


class PlainLoop:
    def __init__(self, name: str) -> None:
        self.tokenizer = load_tokenizer(name)
        self.model = load_model(name).to(choose_device(), torch.float32).eval()

    @torch.inference_mode()
    def encode(self, wordings: Sequence[str]) -> dict[str, bytes]:
        """As the cache holds them, with the [CLS] vector in every row."""
        made = {}
        for wording in wordings:
            tokens = self.tokenizer(
                wording, truncation=True, max_length=MOST_TOKENS, return_tensors="pt"
            )
            vector = self.model(**tokens.to(self.model.device)).last_hidden_state[0, 0]
            made[wording] = vector.half().cpu().numpy().tobytes() * len(POOLINGS)
        return made


@contextmanager
def cold_cache() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RIYU_CACHE"] = folder
        yield


def describe_processor() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return f"{named[1] if named else platform.processor()}, threads: {torch.get_num_threads()}"


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("model", type=Path)
    parser.add_argument("--judgments", type=int, help="take only so many, evenly spaced")
    options = parser.parse_args()
    judgments = read_set("supreme_test")
    count = min(options.judgments or len(judgments), len(judgments))
    judgments = [judgments[index * len(judgments) // count] for index in range(count)]
    texts = [judgment.text for judgment in judgments]
    model = GistModel.load(options.model)
    settings = model.card.settings
    if (settings.get("representation"), settings.get("pooling")) != ("transformer", "cls"):
        sys.exit("This needs a model that reads [CLS] vectors, such as baseline.")
    name = settings["encoder"]
    wordings = [one for text in texts for one in Units.read(text, settings["units"]).wordings]
    loop = PlainLoop(name)
    loop.encode(["甲"])
    with cold_cache():
        encoder_named(name)
        model.predict(["甲。"])
    # Processor time leaves out what other programs take, but would miss a GPU's work.
    clock = time.process_time if choose_device().type == "cpu" else time.perf_counter
    with cold_cache():
        start = clock()
        quick = model.predict(texts)
        quick_seconds = clock() - start
    with cold_cache():
        start = clock()
        vectors = loop.encode(wordings)
        plain_seconds = clock() - start
        Cache("vectors", identity(name)).put(vectors)
        plain = model.predict(texts)

    f1s = [score(judgments, [one.spans for one in side])["f1"] for side in (plain, quick)]
    pairs = list(zip(plain, quick, strict=True))
    moved = np.abs(np.concatenate([np.subtract(a.scores, b.scores) for a, b in pairs]))
    changed = sum(len(set(a.spans) ^ set(b.spans)) for a, b in pairs)
    dtype, ratio = choose_dtype(choose_device()), plain_seconds / quick_seconds
    print(f"Device: {describe_device(choose_device())}. CPU: {describe_processor()}.")
    print(f"Native {dtype}; {count} judgments, {len(moved)} sentences\n")
    print("| Path | Seconds | Speed | F1 |\n|---|---|---|---|")
    print(f"| Plain loop | {plain_seconds:.0f} | 1.00 | {f1s[0]:.4f} |")
    print(f"| Riyu | {quick_seconds:.0f} | {ratio:.2f} | {f1s[1]:.4f} |")
    print(f"\nScores move by {moved.mean():.4f} on average, and {moved.max():.4f} at most.")
    print(f"Sentences proposed by only one of the two: {changed}")
    wanted = 3 if dtype == torch.bfloat16 else 2
    return 0 if ratio >= wanted and abs(f1s[0] - f1s[1]) <= 0.005 else 1


if __name__ == "__main__":
    sys.exit(main())
