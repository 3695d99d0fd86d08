"""Where a connective follows a noun, or a clause that こと makes into one."""

import re
from collections.abc import Iterator

from models_app.causal.mining.interruptions import words_at_link
from models_app.causal.mining.links import ends_clause
from models_app.causal.mining.phrases import COMMAS, is_noun
from models_app.causal.mining.words import NO_WORD, TaggedText, Word
from models_app.causal.pairs import NOUN_CONNECTIVES, spellings_of
from models_app.spans import Span

_SPELLING = re.compile("|".join(spellings_of(NOUN_CONNECTIVES)))
# What the letters alone rule out. によると names a source, and によっては means "depending on".
_LOOKALIKE = re.compile(
    r"による(?:と|もの|ところ|[。、])|によって[はも]|(?:という)?(?:こと|事)で(?:あ[るっりろ]|[はも]|す[。が])"
    r"|を受け(?:[たるらまな取入止継付]|て[いお])|のため(?:[のでだ]|に[はも])"
    r"|(?<=[こそ])のため|(?<=[こそ]れ)"
)
# These modify the noun that follows, which is the effect: 大雨による被害.
BEFORE_NOUN = frozenset(("による", "に因る", "に伴う", "にともなう"))
_AFTER_CLAUSE = ("こと", "事", "という", "影響")
# Without a comma, these mean "from", "or" and "receive".
_NEEDS_COMMA = ("から", "影響か", "もあり")
# ことである, のためになる, を受けている, を受けられる
_COMPLETES_THE_CONNECTIVE = ("有る", "無い", "御座る", "成る", "居る", "おる", "来る", "仕舞う")
# A reference in a list of sources is no statement.
_ENDS_IN_TITLE = re.compile("』。?$")
_POINTS_ELSEWHERE = ("何", "どれ", "其れ", "それ", "此れ", "これ", "誰")


def noun_candidates(text: str) -> Iterator[re.Match[str]]:
    """Where a link may be, as far as can be told without tagging."""
    return (one for one in _SPELLING.finditer(text) if not _LOOKALIKE.match(text, one.start()))


def noun_links(sentence: TaggedText) -> Iterator[Span]:
    """Each place where the grammar allows a cause. `roles` tells whether it is one."""
    if _ENDS_IN_TITLE.search(sentence.text[-3:]):
        return
    for match in noun_candidates(sentence.text):
        start, end = match.span()
        before, after = sentence.ending_at(start), sentence.starting_at(end)
        if follows_clause(match[0]):
            before = words_at_link(sentence, start)[0]
        if after is NO_WORD or not _may_precede(before, match[0]):
            continue
        if match[0].endswith(_NEEDS_COMMA) and after.surface not in COMMAS:
            continue
        if _may_follow(after, match[0]):
            yield start, end


def follows_clause(connective: str) -> bool:
    return connective.startswith(_AFTER_CLAUSE)


def _may_precede(word: Word, connective: str) -> bool:
    if follows_clause(connective):
        return ends_clause(word) and word.lemma not in ("よる", "伴う")
    if word.lemma in _POINTS_ELSEWHERE:
        return False
    deverbal = word.part == "動詞" and word.form == "連用形-一般"
    return is_noun(word) or deverbal or word.surface == "など" or word.subpart == "括弧閉"


def _may_follow(word: Word, connective: str) -> bool:
    if word.part in ("助詞", "助動詞") or word.subpart == "形容詞的":
        return False
    if connective in BEFORE_NOUN:
        return word.surface not in COMMAS
    if connective.endswith(("を受け", "をうけ")) and word.subpart == "非自立可能":
        return False
    return word.lemma not in _COMPLETES_THE_CONNECTIVE
