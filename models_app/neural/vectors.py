"""Short texts as vectors. Only wording that the cache lacks is encoded."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from models_app.neural.cache import Cache
from models_app.neural.pretrained import identity
from models_app.progress import Progress, silent

POOLINGS = ("cls", "mean", "middle")


def wording_vectors(
    encoder: str, wordings: Sequence[str], progress: Progress = silent
) -> np.ndarray:
    """A float16 array (wordings, 3, width), as the cache holds it.

    The three rows are the last layer's [CLS] vector, that layer's mean over the tokens, and the
    mean of the layer two thirds of the way up.
    """
    if not wordings:
        return np.zeros((0, len(POOLINGS), 0), np.float16)
    cache = Cache("vectors", identity(encoder))
    known = cache.get(set(wordings))
    if new := sorted(set(wordings) - known.keys()):
        # Imported here, so that a warm cache needs neither torch nor the model.
        from models_app.neural.encoder import encoder_named

        progress(0.0)
        done, total = 0, sum(map(len, new)) or 1
        for batch in encoder_named(encoder).encode(new):
            made = {wording: vectors.tobytes() for wording, vectors in batch.items()}
            cache.put(made)
            known |= made
            done += sum(map(len, made))
            progress(done / total)
    flat = np.frombuffer(b"".join(known[wording] for wording in wordings), np.float16)
    return flat.reshape(len(wordings), len(POOLINGS), -1)


def plain(wording: str) -> str:
    """Without hard wraps and layout spaces, and with one form of each character."""
    return "".join(unicodedata.normalize("NFKC", wording).split())
