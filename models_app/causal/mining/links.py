"""Where a connective joins two clauses, as opposed to the same letters doing another job."""

import re
from collections.abc import Iterator

from models_app.causal.mining.interruptions import BEFORE_CONNECTIVE, words_at_link
from models_app.causal.mining.words import NO_WORD, TaggedText, Word
from models_app.spans import Span

# Every predicate ends in hiragana; から after て, で or の is "after" or "from". Each pattern looks
# behind only after its first letter, which lets the search skip to that letter.
CAUSAL = re.compile(
    rf"の(?<=[{BEFORE_CONNECTIVE}]の)(?<![もこそ]の)で(?!は(?:な[いくか]|、)|あろう|ある[。がと]|あった|しょう|す[。が])"
    rf"|か(?<=[{BEFORE_CONNECTIVE}]か)(?<![てでの]か)ら(?!の[^ぁ-ん]|である。|だ。)"
    rf"|た(?<=[{BEFORE_CONNECTIVE}]た)(?<!のた)め(?!の[^ぁ-ん]|である。)に?"
    rf"|為(?<=[{BEFORE_CONNECTIVE}]為)(?<!の為)(?!替)に?"
)
FURTHER = re.compile(
    r"ことから(?!始|はじ[めま]|スタート|取り組)|事から(?!始|はじ[めま]|スタート|取り組)"
    r"|せい[でか]|所為[でか]|お(?:かげ|陰|蔭)[でか]|も[のん](?:だ|です)から"
)
# Without a comma, ものの and のに are as often a noun and its particle.
CONTRASTIVE = re.compile(
    r"[がけもの](?<=[ういくぐすたつぬぶむるだん].)"
    r"(?:(?<=が)|(?<=け)(?:れども?|ど)|(?:(?<=も)のの|(?<=の)に)(?=[、，,]))"
)
CONDITIONAL = re.compile(
    r"(?<=[ういくぐすつぬぶむる])(?:(?<!によ.)(?<![み見]る)と|なら)(?=[、，,])"
)
SEQUENTIAL = re.compile(
    r"て(?![いおしくきみもはかのほあ])|(?<=[んい])で(?![いおしくきみもはかのほあす])"
)
# These open a sentence, and point at the one before. そのためには states a purpose.
OPENING = re.compile(
    r"[そこ]の(?:(?:ため|為)(?:に(?![はも]))?+|結果)(?![のはがをにもでとだ]|か[らも])"
)

# A particle or copula after the connective ties it to something other than a second clause:
# のではない, からだ, からといって, ための. These are the exceptions: からこそ, ためか, ためには.
_KEEPS_THE_LINK = {
    "から": ("こそ", "か"),
    "ことから": ("も", "か"),
    "ため": ("か",),
    "為": ("か",),
} | dict.fromkeys(("ために", "為に"), ("は", "も", "こそ", "か"))
# のである, のでなく, のでございます, ためになる, からにほかならない
_COMPLETES_THE_CONNECTIVE = ("有る", "無い", "御座る", "成る", "他")
# からかもしれない and からこその go on with the first clause in spite of their particle.
_STILL_ONE_CLAUSE = re.compile(
    r"か(?:も[し知。]|と[思考]|どうか)|こそ(?:の|だ[。、ろっと]|で[あす])"
)
# A reason in the actor's own words: 危ないからと、止めた.
QUOTED_REASON = re.compile(r"(?<=から)と(?:いう(?:理由|こと)で(?![すあはも])|(?=[、，]))")


# について, として, に比べて and their kin are particles, and end no clause.
_COMPOUND_PARTICLE = re.compile(
    r"(?:に(?:つい|よっ|おい|とっ|かけ|つれ|[対関際]し|応じ|向け|加え|伴っ|わたっ|あたっ|当たっ|基づい)"
    r"|[にと](?:比べ|比較し|し)|を(?:通じ|通し|めぐっ|巡っ|もっ|除い|含め)|したがっ)$"
)


def causal_links(sentence: TaggedText, connectives: re.Pattern[str] = CAUSAL) -> Iterator[Span]:
    for match in connectives.finditer(sentence.text):
        start, end = match.span()
        inside = sentence.between(start, end)
        if not inside or not _is_predicate(*words_at_link(sentence, start)):
            continue
        if inside[-1].end != end:
            # The に of ために began the next word, as in ため|にぎわう.
            if inside[-1].start != end - 1 or not match[0].endswith("に"):
                continue
            end -= 1
        if _leads_to_a_clause(sentence.text, (start, end), sentence.starting_at(end)):
            yield start, end


def other_links(sentence: TaggedText, connectives: re.Pattern[str]) -> Iterator[Span]:
    """For CONTRASTIVE and CONDITIONAL."""
    for match in connectives.finditer(sentence.text):
        start, end = match.span()
        last = sentence.ending_at(end)
        # The が of するがよい and the と of a quotation mark a case.
        marks_case = last.subpart == "格助詞" and match[0] not in ("ものの", "のに")
        if ends_clause(sentence.ending_at(start)) and last is not NO_WORD and not marks_case:
            yield start, end


def sequential_links(sentence: TaggedText) -> Iterator[Span]:
    """The て form, where a clause follows and not an auxiliary."""
    for match in SEQUENTIAL.finditer(sentence.text):
        start, end = match.span()
        word, after = sentence.starting_at(start), sentence.starting_at(end)
        if after.part in ("助詞", "助動詞") or after.subpart == "非自立可能":
            continue
        joins = word.end == end and word.subpart == "接続助詞"
        if joins and not _COMPOUND_PARTICLE.search(sentence.text, max(start - 5, 0), start):
            yield start, end


def _is_predicate(word: Word, connective: Word) -> bool:
    if connective.surface == "から" and connective.subpart != "接続助詞":
        # The tagger sometimes takes a causal から for "from", which cannot follow an auxiliary.
        return word.part == "助動詞" and ends_clause(word)
    return ends_clause(word)


def ends_clause(word: Word) -> bool:
    return word.form.startswith(("終止形", "連体形", "意志推量形"))


def _leads_to_a_clause(sentence: str, link: Span, after: Word) -> bool:
    connective = sentence[slice(*link)]
    if QUOTED_REASON.match(sentence, link[1]):
        return True
    if after.part in ("助詞", "助動詞"):
        keeps = after.surface in _KEEPS_THE_LINK.get(connective, ())
        return keeps and not _STILL_ONE_CLAUSE.match(sentence, after.start)
    return not (connective.endswith(("で", "に")) and after.lemma in _COMPLETES_THE_CONNECTIVE)
