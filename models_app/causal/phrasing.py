"""Clauses as people read and type them, where that differs from how they stand in a sentence."""

import re
from functools import lru_cache

from models_app.causal.mining import links
from models_app.causal.mining.clauses import LONGEST_CLAUSE
from models_app.causal.mining.noun_links import noun_links
from models_app.causal.mining.words import NO_WORD, TaggedText, dictionary_form, words

# Enough to hold a predicate and the particle before it.
_ENDING = 8
_UNFINISHED_LAST = frozenset("なでずくてりきぎしちびみいえけげせねべめれじ見出得来")
_FINISHED = re.compile(r"(?:[なたし]|[高多悪良強弱低安])い\Z")
_REPLACED_ENDINGS = {
    "ており": "ている",
    "でおり": "でいる",
    "ておらず": "ていない",
    "でおらず": "でいない",
    "であり": "である",
}
_CLOSING_MARKS = "、，,。．. \u3000"
# The grammar knows a connective by the clause that follows it.
_ANY_EFFECT = "、困った"


def as_written(clause: str) -> str:
    """The clause as a sentence of its own would end: 静かな is 静かだ, and 客が減り is 客が減る."""
    if clause[-1:] not in _UNFINISHED_LAST or _FINISHED.search(clause[-2:]):
        return clause
    return clause[:-_ENDING] + _finished(clause[-_ENDING:])


@lru_cache(maxsize=8192)
def _finished(clause: str) -> str:
    for ending, finished in _REPLACED_ENDINGS.items():
        if clause.endswith(ending):
            return clause.removesuffix(ending) + finished
    # The tagger needs a word to follow, as one did in the sentence.
    text = clause + ("ので" if clause.endswith("な") else "、")
    tagged = words(text, 0, len(text))
    *_, before, last = NO_WORD, NO_WORD, *(word for word in tagged if word.start < len(clause))
    if last.end != len(clause):
        return clause
    if last.lemma == "だ" and last.surface in ("な", "で"):
        return clause[:-1] + "だ"
    if last.surface == "ず":
        return clause[:-2] + "しない" if before.lemma == "為る" else clause[:-1] + "ない"
    if last.subpart == "接続助詞" and last.surface in ("て", "で"):
        last = before
    # 落ち込み in 売上の落ち込み is a noun, whatever the tagger says.
    if last.form.startswith("連用形") and before.surface != "の":
        return clause[: last.start] + dictionary_form(text, last)
    return clause


def split_connective(typed: str) -> tuple[str, str]:
    """A clause, and the connective at its end or "": 雨が降ったので、 gives 雨が降った and ので."""
    clause = typed.strip().rstrip(_CLOSING_MARKS)
    ending = clause[-LONGEST_CLAUSE:]
    for following in (_ANY_EFFECT, "被害"):
        sentence = TaggedText(ending + following)
        found = [
            *links.causal_links(sentence),
            *links.causal_links(sentence, links.FURTHER),
            *noun_links(sentence),
        ]
        if lengths := [end - start for start, end in found if end == len(ending)]:
            return clause[: -max(lengths)], clause[-max(lengths) :]
    return typed.strip(), ""
