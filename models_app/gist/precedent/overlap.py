"""The wording that two texts share, whatever their punctuation and line breaks."""

from collections.abc import Set

from models_app.gist.text.condensed import LETTERS, Condensed
from models_app.spans import Span

# Shorter runs of characters are shared by chance.
SHINGLE = 5
# A changed word or two does not end a shared passage.
_LONGEST_GAP = 3


def letters_of(text: str) -> Condensed:
    return Condensed(text, LETTERS)


def shingles(letters: str) -> set[str]:
    return {letters[at : at + SHINGLE] for at in range(len(letters) - SHINGLE + 1)}


def shared_runs(letters: str, others: Set[str], shortest: int) -> list[Span]:
    """The stretches of `letters` that are made of the shingles `others`."""
    runs: list[Span] = []
    for at in range(len(letters) - SHINGLE + 1):
        if letters[at : at + SHINGLE] in others:
            start = runs.pop()[0] if runs and at <= runs[-1][1] + _LONGEST_GAP else at
            runs.append((start, at + SHINGLE))
    return [(start, end) for start, end in runs if end - start >= shortest]
