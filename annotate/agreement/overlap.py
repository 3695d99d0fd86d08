"""How alike two people's gists of one judgment are."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cpdist

from models_app.spans import merge


def span_f1(text: str, spans_a: Iterable[Sequence[int]], spans_b: Iterable[Sequence[int]]) -> float:
    """F1 over the chosen characters, white space aside."""
    a, b = list(spans_a), list(spans_b)
    size_a, size_b = _characters(text, a), _characters(text, b)
    if not size_a and not size_b:
        return 1.0
    return 2 * (size_a + size_b - _characters(text, a + b)) / (size_a + size_b)


def rouge(text_a: str, text_b: str) -> dict[str, float]:
    """ROUGE F1 with each character as a token, white space and character width aside."""
    a, b = ("".join(unicodedata.normalize("NFKC", text).split()) for text in (text_a, text_b))
    if a == b:
        return {"rouge1": 1.0, "rouge2": 1.0, "rougeL": 1.0}
    # Unlike a plain call, this lets the server's other threads run while long gists are compared.
    [common] = cpdist([a], [b], scorer=LCSseq.similarity).tolist()
    return {
        "rouge1": _shared_grams(a, b, 1),
        "rouge2": _shared_grams(a, b, 2),
        "rougeL": 2 * common / (len(a) + len(b)),
    }


def _characters(text: str, spans: list[Sequence[int]]) -> int:
    return sum(len("".join(text[start:end].split())) for start, end in merge(text, spans))


def _shared_grams(a: str, b: str, size: int) -> float:
    grams_a, grams_b = (
        Counter(text[start : start + size] for start in range(len(text) - size + 1))
        for text in (a, b)
    )
    return 2 * (grams_a & grams_b).total() / max(grams_a.total() + grams_b.total(), 1)
