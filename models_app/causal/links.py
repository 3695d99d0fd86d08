"""Where a connective joins two clauses, as opposed to the same letters doing another job."""

import re
from collections.abc import Iterator

from models_app.causal.words import CONTEXT, NO_WORD, Word, words
from models_app.spans import Span

# Every predicate ends in hiragana; から after て, で or の is "after" or "from".
CAUSAL = re.compile(r"(?<=[ぁ-ん])(?:ので|(?<![てでの])から|(?<!の)(?:ため|為)に?)")
CONTRASTIVE = re.compile(r"(?<=[ぁ-ん])(?:が|けれども?|けど|ものの|のに)(?=[、，,])")

# A particle or copula after the connective ties it to something other than a second clause:
# のではない, からだ, からといって, ための. These are the exceptions: からこそ, ためか, ためには.
_KEEPS_THE_LINK = {"から": ("こそ", "か"), "ため": ("か",), "為": ("か",)} | dict.fromkeys(
    ("ために", "為に"), ("は", "も", "こそ", "か")
)
# のである, のでなく, のでございます, ためになる, からにほかならない
_COMPLETES_THE_CONNECTIVE = ("有る", "無い", "御座る", "成る", "他")
# からかもしれない and からこその go on with the first clause in spite of their particle.
_STILL_ONE_CLAUSE = re.compile(
    r"か(?:も[し知。]|と[思考]|どうか)|こそ(?:の|だ[。、ろっと]|で[あす])"
)
# A reason in the actor's own words: 危ないからと、止めた.
QUOTED_REASON = re.compile(r"(?<=から)と(?:いう(?:理由|こと)で(?![すあはも])|(?=[、，]))")


def causal_links(sentence: str) -> Iterator[Span]:
    for match in CAUSAL.finditer(sentence):
        start, end = match.span()
        around = words(sentence, start - CONTEXT, end + CONTEXT // 2)
        before = next((word for word in around if word.end == start), NO_WORD)
        inside = [word for word in around if start <= word.start < end]
        if not inside or not _is_predicate(before, inside[0]):
            continue
        if inside[-1].end != end:
            # The に of ために began the next word, as in ため|にぎわう.
            if inside[-1].start != end - 1 or not match[0].endswith("に"):
                continue
            end -= 1
        after = next((word for word in around if word.start == end), NO_WORD)
        if _leads_to_a_clause(sentence, (start, end), after):
            yield start, end


def contrastive_links(sentence: str) -> Iterator[Span]:
    for match in CONTRASTIVE.finditer(sentence):
        around = words(sentence, match.start() - CONTEXT, match.end() + 1)
        if any(word.end == match.start() and _ends_clause(word) for word in around):
            yield match.span()


def _is_predicate(word: Word, connective: Word) -> bool:
    if connective.surface == "から" and connective.subpart != "接続助詞":
        # The tagger sometimes takes a causal から for "from", which cannot follow an auxiliary.
        return word.part == "助動詞" and _ends_clause(word)
    return _ends_clause(word)


def _ends_clause(word: Word) -> bool:
    return word.form.startswith(("終止形", "連体形", "意志推量形"))


def _leads_to_a_clause(sentence: str, link: Span, after: Word) -> bool:
    connective = sentence[slice(*link)]
    if QUOTED_REASON.match(sentence, link[1]):
        return True
    if after.part in ("助詞", "助動詞"):
        keeps = after.surface in _KEEPS_THE_LINK.get(connective, ())
        return keeps and not _STILL_ONE_CLAUSE.match(sentence, after.start)
    return not (connective.endswith(("で", "に")) and after.lemma in _COMPLETES_THE_CONNECTIVE)
