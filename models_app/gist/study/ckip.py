"""Words by CKIP's neural segmenter. It is GPL-3.0, and so an optional extra."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from models_app.neural.batches import batches_by_length
from models_app.neural.cache import Cache
from models_app.neural.devices import choose_device
from models_app.neural.memory import run_in_halves
from models_app.neural.pretrained import identity, loading
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress

_BATCH_CHARACTERS = 4096


def segment(model: str, wordings: Sequence[str], progress: Progress) -> list[list[str]]:
    cache = Cache("words", identity(model))
    known = cache.get(set(wordings))
    new = sorted(set(filter(None, wordings)) - known.keys())

    def work(batch: Sequence[str]) -> dict[str, bytes]:
        driver = _driver(model, identity(model), choose_device())
        cut = driver(list(batch), batch_size=len(batch), show_progress=False)
        # As the lengths of the words, so that the cache holds none of a judgment's text.
        lengths = (" ".join(str(len(word)) for word in words).encode() for words in cut)
        return dict(zip(batch, lengths, strict=True))

    batches = batches_by_length([len(wording) for wording in new], _BATCH_CHARACTERS)
    for done, batch in enumerate(batches):
        progress(done / len(batches))
        for made in run_in_halves(work, [new[index] for index in batch]):
            cache.put(made)
            known |= made
    return [_words(wording, known.get(wording, b"")) for wording in wordings]


def _words(wording: str, lengths: bytes) -> list[str]:
    words, start = [], 0
    for length in map(int, lengths.split()):
        words.append(wording[start : start + length])
        start += length
    return words


@lru_cache(maxsize=1)
def _driver(model: str, version: str, device: object) -> Any:
    try:
        from ckip_transformers.nlp import CkipWordSegmenter
    except ImportError as error:
        raise Problem(
            gettext_noop(
                "CKIP is not installed. It is under the GPL-3.0; to add it, run: "
                "pip install ckip-transformers"
            )
        ) from error
    with loading(model):
        return CkipWordSegmenter(model_name=model, device=device)
