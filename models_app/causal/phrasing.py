"""Clauses as people read and type them, where that differs from how they stand in a sentence."""

from collections.abc import Sequence

from models_app.causal.mining import links
from models_app.causal.mining.clauses import LONGEST_CLAUSE
from models_app.causal.mining.noun_links import noun_links
from models_app.causal.mining.words import CONTEXT, NO_WORD, TaggedText, Word, words

_REPLACED_ENDINGS = {
    "ており": "ている",
    "でおり": "でいる",
    "ておらず": "ていない",
    "でおらず": "でいない",
    "せず": "しない",
}
# The last letter of a verb such as 減る, and that of its continuative form.
_CONTINUATIVE = dict(zip("うくぐすつぬぶむる", "いきぎしちにびみり", strict=True))
_IRREGULAR = {"し": "する", "き": "くる"}
_CLOSING_MARKS = "、，,。．. \u3000"
# The grammar knows a connective by what follows it: a clause, or after による a noun.
_ANY_EFFECTS = ("、困った", "被害")


def as_written(clause: str, tagged: Sequence[Word] | None = None) -> str:
    """The clause as a sentence of its own would end: 静かな is 静かだ, and 客が減り is 客が減る.

    `tagged` spares reading its words again.
    """
    if tagged is None:
        # The tagger needs a word to follow, as one did in the sentence.
        text = clause + ("ので" if clause.endswith("な") else "、")
        found = words(text, len(clause) - CONTEXT, len(text))
        tagged = [word for word in found if word.start < len(clause)]
    earlier, before, last = (NO_WORD, NO_WORD, NO_WORD, *tagged[-3:])[-3:]
    if (last.form == "*" and last.part != "助詞") or not clause.endswith(last.surface):
        return clause
    if last.lemma == "だ" and last.surface in ("な", "で") and before is not NO_WORD:
        return clause[:-1] + "だ"
    if last.lemma == "おる" or (last.surface == "ず" and before.surface in ("おら", "せ")):
        for ending, finished in _REPLACED_ENDINGS.items():
            if clause.endswith(ending):
                return clause.removesuffix(ending) + finished
    if last.surface == "ず":
        return clause[:-1] + "ない"
    stem = clause
    if last.subpart == "接続助詞" and last.surface in ("て", "で"):
        stem, before, last = clause[:-1], earlier, before
    # 落ち込み in 売上の落ち込み is a noun, whatever the tagger says.
    if last.form.startswith("連用形") and before.surface != "の" and last.lemma != "だ":
        return stem.removesuffix(last.surface) + _dictionary_form(last)
    return clause


def split_connective(typed: str) -> tuple[str, str]:
    """A clause, and the connective at its end or "": 雨が降ったので、 gives 雨が降った and ので."""
    clause = typed.strip().rstrip(_CLOSING_MARKS)
    ending = clause[-LONGEST_CLAUSE:]
    for following in _ANY_EFFECTS:
        sentence = TaggedText(ending + following)
        found = [
            *links.causal_links(sentence),
            *links.causal_links(sentence, links.FURTHER),
            *noun_links(sentence),
        ]
        if lengths := [end - start for start, end in found if end == len(ending)]:
            return clause[: -max(lengths)], clause[-max(lengths) :]
    return typed.strip(), ""


def _dictionary_form(word: Word) -> str:
    """Of a continuative form. Unlike the lemma, it keeps the spelling: でき gives できる."""
    surface, ending = word.surface, word.lemma[-1]
    if ending == "い":
        return surface.removesuffix("く") + "い"
    if word.lemma == "ます":
        return "ます"
    if word.lemma in ("為る", "来る") and surface in _IRREGULAR:
        return _IRREGULAR[surface]
    if word.lemma.endswith("する") and surface.endswith("し"):
        return surface[:-1] + "する"
    keeps_stem = word.lemma.endswith(surface[-1] + "る")
    if "音便" in word.form or (_CONTINUATIVE.get(ending) == surface[-1] and not keeps_stem):
        return surface[:-1] + ending
    return surface + "る"
