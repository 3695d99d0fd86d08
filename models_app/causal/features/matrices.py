"""Pairs as numbers: grammar cues, and wording hashed so that a model holds no readable text."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer

from models_app.causal.features.cues import PRIORS, cues
from models_app.causal.pairs import Pair

# Saved weights mean nothing under other wording features: raise this with any change to them.
WORDING_VERSION = 1
WORDING_SIZE = 2**18

# Japanese puts the predicate last, so a clause's end says the most about it.
_CLAUSE_END = 30
_CONTENT_WORD = re.compile(r"[一-鿿々]{1,2}|[ァ-ー]{2,}")


def wording_matrix(pairs: Sequence[Pair]) -> sparse.csr_matrix:
    """Blind to the connective, which would give a self-made label away."""
    return HashingVectorizer(analyzer=_terms, n_features=WORDING_SIZE, binary=True).transform(pairs)


def cue_matrix(pairs: Sequence[Pair]) -> np.ndarray:
    return np.array([[name in found for name in PRIORS] for found in map(cues, pairs)], dtype=float)


def _terms(pair: Pair) -> list[str]:
    # The copula is な before ので and ため, and だ before から and が.
    cause, effect = re.sub("な$", "だ", _ending(pair.cause)), _ending(pair.effect)
    terms = [
        side + clause[start : start + size]
        for side, clause in (("c", cause + "$"), ("e", effect + "$"))
        for size in (1, 2, 3)
        for start in range(len(clause) - size + 1)
    ]
    # Only a term that spans both clauses can tell a real pair from the same clauses re-paired.
    causes, effects = (_CONTENT_WORD.findall(clause)[-3:] for clause in (cause, effect))
    return terms + [f"x{first}>{second}" for first in causes for second in effects]


def _ending(clause: str) -> str:
    plain = "".join(unicodedata.normalize("NFKC", clause).split()).rstrip("。、!?.")
    return plain[-_CLAUSE_END:].encode(errors="replace").decode()
