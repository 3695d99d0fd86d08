"""Finds where an official gist was excerpted from its judgment.

Both are cut into clauses. Each clause of the gist takes one clause of the judgment, or none, along
the path that best combines similarity with reading on from the clause before. Stock phrases recur
all over a judgment, and only their neighbours tell which copy was meant.
"""

import re
import unicodedata

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from models_app.gist.text.margins import blank_numbers
from models_app.gist.text.parse import parse
from models_app.gist.text.sentences import CLOSERS, STOPS
from models_app.problems import Problem, gettext_noop
from models_app.spans import Span, tidy

_PAUSES = STOPS + "，：︰"
_CLAUSE = re.compile(rf"[^{_PAUSES}]++(?:\s*+[{_PAUSES}{CLOSERS}])*+")
_NOT_A_LETTER = re.compile(r"[\W_]+")
# What leaving a clause of the gist unmatched is worth, on the scale of similarity.
_UNMATCHED = 0.5
_JUMP_COST = 0.12
_SKIP_COST = 0.02
_LONGEST_CLAUSE = 1000
_MOST_COMPARISONS = 20_000_000


def align(text: str, gist: str) -> list[Span]:
    """The passages of `text` that `gist` quotes or closely paraphrases; none if it does neither."""
    sentences, text = parse(text).sentences, blank_numbers(text)
    clauses = [clause.span() for one in sentences for clause in _CLAUSE.finditer(text, *one)]
    found = [_letters(text[start:end]) for start, end in clauses]
    wanted = [letters for clause in _CLAUSE.findall(gist) if (letters := _letters(clause))]
    if not found or not wanted:
        return []
    if len(found) * len(wanted) > _MOST_COMPARISONS:
        raise Problem(gettext_noop("The gist is too long to be found in its judgment."))
    similarity = cdist(wanted, found, scorer=Indel.normalized_similarity, dtype=np.float32)
    taken = _best_path(similarity)
    taken |= _repunctuated(taken, found, "".join(wanted))
    return tidy(text, [clauses[index] for index in taken])


def _letters(clause: str) -> str:
    plain = unicodedata.normalize("NFKC", clause).replace("臺", "台")
    return _NOT_A_LETTER.sub("", plain)[:_LONGEST_CLAUSE]


def _best_path(similarity: np.ndarray) -> set[int]:
    """Viterbi search. The state is the clause of the judgment that was matched last."""
    count = similarity.shape[1]
    here = np.arange(count, dtype=np.int32)
    total = np.zeros(count)
    steps = []
    for row in similarity:
        reach = np.full(count, total.max() - _JUMP_COST)
        source = np.full(count, total.argmax(), dtype=np.int32)
        for stride in (0, 1, 2, 3):
            onward = np.full(count, -np.inf)
            onward[stride:] = total[: max(count - stride, 0)] - _SKIP_COST * abs(stride - 1)
            source = np.where(onward > reach, here - stride, source)
            reach = np.maximum(onward, reach)
        matched = reach + row > total + _UNMATCHED
        total = np.where(matched, reach + row, total + _UNMATCHED)
        steps.append((matched, source))
    taken = set()
    state = int(total.argmax())
    for matched, source in reversed(steps):
        if matched[state]:
            taken.add(state)
            state = int(source[state])
    return taken


def _repunctuated(taken: set[int], found: list[str], gist_letters: str) -> set[int]:
    """Neighbours that the gist quotes too, but without the comma that sets them apart."""
    return {
        neighbour
        for index in taken
        for neighbour, seam in (
            (index - 1, "".join(found[max(index - 1, 0) : index]) + found[index][:4]),
            (index + 1, found[index][-4:] + "".join(found[index + 1 : index + 2])),
        )
        if 0 <= neighbour < len(found) and seam in gist_letters
    }
