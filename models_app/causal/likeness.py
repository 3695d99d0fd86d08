"""Recognises near-duplicates: pairs that say the same in slightly different words."""

from models_app.causal.mining.clauses import LONGEST_CLAUSE
from models_app.causal.mining.words import Word, words
from models_app.causal.pairs import NOUN_CONNECTIVES, Pair
from models_app.digests import wording_digest

_SILENT_PARTS = ("補助記号", "空白", "記号", "接続詞")
_POLITENESS = ("ます", "です", "だ", "御")
_INTERCHANGEABLE = {"ず": "ない", "無い": "ない", "おる": "居る", "てる": "居る"}
_LOOSE_PARTICLES = ("は", "が", "も", "の", "て", "ね", "よ")


def likeness(pair: Pair) -> str:
    """The same if only numbers, spelling, politeness, は/が/も or punctuation differ."""
    # Likenesses are stored, so a connective that once had no family still counts as written.
    link = pair.connective if pair.family in ("", "ため", *NOUN_CONNECTIVES) else pair.family
    cause, effect = (" ".join(map(_plain_form, _words(side))) for side in (pair.cause, pair.effect))
    # What lies past the longest clause is not tagged, so it counts as written.
    rest = pair.cause[LONGEST_CLAUSE:], pair.effect[LONGEST_CLAUSE:]
    return wording_digest(repr((cause.split(), link.replace("為", "ため"), effect.split(), rest)))


def _words(clause: str) -> list[Word]:
    return words(clause, 0, LONGEST_CLAUSE)


def _plain_form(word: Word) -> str:
    if word.subpart == "数詞":
        return "0"
    loose = word.part == "助詞" and word.lemma in _LOOSE_PARTICLES
    if loose or word.part in _SILENT_PARTS or word.lemma in _POLITENESS:
        return ""
    return _INTERCHANGEABLE.get(word.lemma, word.lemma)
