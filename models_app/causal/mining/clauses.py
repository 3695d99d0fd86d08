"""How far the clauses on either side of a connective reach."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from models_app.causal.mining.links import QUOTED_REASON
from models_app.causal.mining.words import TaggedText, Word
from models_app.spans import Span

# Bounds the work on text with no punctuation. Real clauses are far shorter.
LONGEST_CLAUSE = 300
OPENERS = "「『（(【〔“［["
CLOSERS = "」』）)】〕”］]"

# A full stop can only be inside a quotation, or between two sentences that are linked.
_MARK = re.compile(f"[{re.escape(OPENERS + CLOSERS)}。]")
_MAY_HAVE_TWO_SUBJECTS = re.compile(r"[^は、，,]{1,20}は.+が")
_PUNCTUATION = "、，,。｡．！？!?…‥・：:；;"
_FILLER = re.compile(f"[{_PUNCTUATION}\\s]+")
# Words that tie a clause to its neighbour, and mean nothing once it stands alone.
_LEAD_IN = re.compile(
    r"(?:また|ただし?|しかし(?:ながら)?|なお|さらに|更に|そして|一方で?|加えて|そのため|だが)[、，]"
)
# だから and なので, opening a clause, point back at something already said.
_NO_CLAUSE = re.compile(r"(?:.*[、，])?(?:それ|そう)?(?:だ|です|な|である)")
_TRAILING_PARTICLE = re.compile(r"こそ|[かはも](?=[、，,])|(?<=に)は(?![ぁ-ん])|か(?![ぁ-ん])")


def clauses(sentence: str, link: Span, boundaries: Sequence[Span]) -> tuple[Span, Span] | None:
    """The clause before a link and the one after it, or None if either is missing.

    Each runs to the nearest of the sorted `boundaries`, or to the edge of the quotation that holds
    the link. A quotation inside a clause is never cut.
    """
    first = max(link[0] - LONGEST_CLAUSE, 0)
    last = min(link[1] + LONGEST_CLAUSE, len(sentence))
    near = boundaries[bisect_left(boundaries, (first, 0)) : bisect_left(boundaries, (last, 0))]
    marks = sorted([*near, *(mark.span() for mark in _MARK.finditer(sentence, first, last))])
    end = _without_filler(sentence, first, link[0])
    left = _edge(sentence, [mark for mark in marks[::-1] if mark[1] <= end], CLOSERS, OPENERS)
    right = _edge(sentence, [mark for mark in marks if mark[0] >= link[1]], OPENERS, CLOSERS)
    cause = stripped(sentence, left[1] if left else first, end)
    effect = stripped(sentence, link[1], right[0] if right else last)
    if _NO_CLAUSE.fullmatch(sentence, *cause):
        return None
    if all(any(map(str.isalnum, sentence[start:end])) for start, end in (cause, effect)):
        return cause, effect
    return None


def without_stranded_topic(sentence: TaggedText, cause: Span, effect: Span) -> Span:
    """In 私は、雨が降ったので休んだ, the topic belongs to the second clause, and is left out.

    That is so where the first clause has a subject of its own, and the second has none.
    """
    if not _MAY_HAVE_TWO_SUBJECTS.match(sentence.text, *cause):
        return cause
    tagged = sentence.between(*cause)
    subjects = _subjects(tagged)
    if [mark.surface for mark in subjects[:2]] != ["は", "が"]:
        return cause
    topic = [word for word in tagged if word.end <= subjects[0].start]
    between = [word for word in tagged if subjects[0].end <= word.start < subjects[1].start]
    if any(word.form != "*" for word in between) or any(
        word.subpart[:2] == "括弧" for word in topic
    ):
        return cause
    if _subjects(sentence.between(*effect)):
        return cause
    return stripped(sentence.text, subjects[0].end, cause[1])


def _subjects(tagged: Sequence[Word]) -> list[Word]:
    """The particles that mark a subject or a topic."""
    return [
        word
        for before, word in pairwise(tagged)
        if word.surface in ("は", "が", "も") and before.part in ("名詞", "代名詞", "接尾辞")
    ]


def _edge(sentence: str, outwards: Sequence[Span], entering: str, leaving: str) -> Span | None:
    depth = 0
    for mark in outwards:
        character = sentence[mark[0]]
        if character in entering:
            depth += 1
        elif depth == 0:
            return mark
        elif character in leaving:
            depth -= 1
    return None


def stripped(sentence: str, start: int, end: int) -> Span:
    """Without the punctuation at its edges, or what ties it to the clause before."""
    if particle := _left_by_the_previous_link(sentence, start, end):
        start = particle.end()
    if filler := _FILLER.match(sentence, start, end):
        start = filler.end()
    if lead_in := _LEAD_IN.match(sentence, start, end):
        return stripped(sentence, lead_in.end(), end)
    return start, _without_filler(sentence, start, end)


def _without_filler(sentence: str, start: int, end: int) -> int:
    while start < end and (sentence[end - 1] in _PUNCTUATION or sentence[end - 1].isspace()):
        end -= 1
    return end


def _left_by_the_previous_link(sentence: str, start: int, end: int) -> re.Match[str] | None:
    """The か of ためか, the は of ためには, the こそ of からこそ."""
    if quoted := QUOTED_REASON.match(sentence, start, end):
        return quoted
    follows_link = sentence.endswith(("から", "ため", "為", "に"), 0, start)
    return _TRAILING_PARTICLE.match(sentence, start, end) if follows_link else None
