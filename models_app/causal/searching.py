"""The form of a clause in which a word is looked up."""

import unicodedata

from models_app.causal.mining.clauses import LONGEST_CLAUSE
from models_app.causal.mining.words import words
from models_app.causal.spelling import composed


def folded(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", composed(text)).casefold().split())


def searchable(clause: str) -> str:
    """The clause, after the dictionary forms of its verbs and adjectives: 増える finds 増えた."""
    inflected = [one for one in words(clause, 0, LONGEST_CLAUSE) if one.part in ("動詞", "形容詞")]
    return " ".join([*(one.lemma for one in inflected if one.lemma != one.surface), folded(clause)])
