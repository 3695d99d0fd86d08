"""Narrows the text on either side of a connective to the cause and the effect themselves."""

import re
from collections.abc import Sequence
from itertools import pairwise

from models_app.causal.mining.asides import tidied, without_note, without_reporting, without_source
from models_app.causal.mining.breaks import Clause, split_clauses
from models_app.causal.mining.noun_links import follows_clause
from models_app.causal.mining.phrases import (
    COMMAS,
    FORMAL_NOUNS,
    has_subject,
    is_noun,
    is_time,
    marks_subject,
    modifies_a_noun,
    phrase_end,
    phrase_start,
    word_at,
)
from models_app.causal.mining.predicates import is_action
from models_app.causal.mining.roles import head_noun, is_agent
from models_app.causal.mining.words import TaggedText, Word
from models_app.spans import Span

_COMMA = re.compile(f"[{''.join(COMMAS)}]")
_TOPIC_AND_COMMA = re.compile(f"は.*{_COMMA.pattern}")
_PAST_BEFORE_NOUN = re.compile(r"[ただ][^ぁ-ん]")
# A further cause, where the effect was expected.
_FURTHER_CAUSE = re.compile(
    r"(?:(?:こと|影響|効果|など|等)も(?:あり|あって|重なり)|相まって|相まり)$"
)
# A shorter predicate, with no noun to it, says too little alone.
_SHORTEST_BARE_EFFECT = 6
_AIMS = ("ため", "為")
_ARGUMENT_MARKS = ("が", "は", "も", "を", "に", "と", "で")


def trimmed_cause(sentence: TaggedText, wide: Span, inner_links: Sequence[Span]) -> Span:
    """The last clause before the connective, or as many as it takes to say something."""
    start, end = without_source(sentence.text, wide)
    for link in inner_links:
        is_inside = start < link[0] and link[1] < end and _separates(sentence, link)
        if is_inside and _says_enough(sentence.between(link[1], end)):
            start = link[1]
    parts = (
        split_clauses(sentence.between(start, end))
        if _COMMA.search(sentence.text, start, end)
        else []
    )
    for before, clause in zip(parts[-2::-1], parts[:0:-1], strict=True):
        rest = sentence.between(clause.words[0].start, end)
        stands_alone = has_subject(rest) if before.is_condition else _says_enough(rest)
        if stands_alone:
            start = rest[0].start
            break
    return tidied(sentence.text, (_after_outer_topic(sentence, start, end), end), wide)


def noun_cause(sentence: TaggedText, wide: Span, inner_links: Sequence[Span]) -> Span:
    """The noun phrase before the connective. It may be empty."""
    start, end = without_source(sentence.text, wide)
    words = sentence.between(start, end)
    if [word for word in words[-2:] if word.lemma in ("こと", "事")]:
        return trimmed_cause(sentence, wide, inner_links)
    first = word_at(words, phrase_start(words))
    start = first.start if first.surface else end
    return tidied(sentence.text, (start, end), (end, end))


def trimmed_effect(sentence: TaggedText, wide: Span, inner_links: Sequence[Span]) -> Span:
    """The first clause after the connective, with any condition that it depends on."""
    text, (start, end) = sentence.text, without_note(sentence.text, wide)
    ahead = [link for link in inner_links if start <= link[0] and link[1] < end]
    end = next((link[0] for link in ahead if _ends_effect(sentence, start, link)), end)
    parts = split_clauses(sentence.between(start, end))
    if not parts:
        return wide
    while len(parts) > 1 and _FURTHER_CAUSE.search(text, start, parts[0].words[-1].end):
        start = parts[1].words[0].start
        del parts[0]
    last = next((one for one in parts if _completes_effect(sentence, start, one)), parts[-1])
    start, end = without_source(text, (start, min(last.words[-1].end, end)))
    for link in ahead:
        is_inside = start < link[0] and link[1] < end and _separates(sentence, link)
        if is_inside and not has_subject(sentence.between(start, link[0])):
            start = link[1]
    return tidied(text, without_reporting(sentence, (start, end)), wide)


def without_effects_topic(sentence: TaggedText, cause: Span, effect: Span) -> Span:
    """In 市は橋を直すために道を閉じた, it is the city that closed the road.

    A topic belongs to an effect that has none, if the cause is an aim or has a subject of its own.
    """
    if sentence.text.find("は", *cause) < 0 or has_subject(sentence.between(*effect)):
        return cause
    words = sentence.between(*cause)
    marks = [index for index in range(1, len(words)) if marks_subject(words, index)]
    if not marks or words[marks[0]].surface != "は":
        return cause
    topic, rest = words[: marks[0]], words[marks[0] + 1 :]
    is_aim = len(rest) > 2 and is_action(*rest[-2:]) and sentence.text.startswith(_AIMS, cause[1])
    is_open = sum((word.subpart == "括弧開") - (word.subpart == "括弧閉") for word in topic)
    if is_open or not (is_aim or (is_agent(head_noun(topic)) and has_subject(rest))):
        return cause
    return tidied(sentence.text, (rest[0].start, cause[1]), cause)


def modified_noun(sentence: TaggedText, wide: Span, inner_links: Sequence[Span]) -> Span:
    """The effect after による: a noun phrase, with what is said of it if that comes next."""
    start, limit = without_note(sentence.text, wide)
    next_link = next((link[0] for link in inner_links if start < link[0] < limit), limit)
    words = sentence.between(start, next_link)
    end = phrase_end(words)
    while end > 2 and words[end - 1].lemma in FORMAL_NOUNS and words[end - 2].surface == "の":
        end -= 2
    if not end:
        return start, start
    if word_at(words, end).surface in ("が", "は", "も"):
        said = split_clauses(sentence.between(words[end].start, limit))[0]
        if not said.is_condition and _is_bare_predicate(said.words[1:]):
            return tidied(sentence.text, (start, min(said.words[-1].end, limit)), wide)
    return start, min(words[end - 1].end, limit)


def within_relative_clause(sentence: TaggedText, effect: Span) -> Span:
    """In 大雪で止まった電車が動いた, the effect is 止まった電車: the snow did not move it."""
    if not _PAST_BEFORE_NOUN.search(sentence.text, *effect):
        return effect
    words = sentence.between(*effect)
    for index, word in enumerate(words[:-1]):
        if word.surface in COMMAS or word.surface == "は":
            break
        following = words[index + 1]
        if word.lemma == "た" and is_noun(following) and following.lemma not in FORMAL_NOUNS:
            end = phrase_end(words, index + 1)
            if word_at(words, end).surface in ("が", "は", "も", "を", "に", "から"):
                return effect[0], words[end - 1].end
    return effect


def _after_outer_topic(sentence: TaggedText, start: int, end: int) -> int:
    """In 市は3日、川があふれたため…, the city and the date belong to the effect."""
    if not _TOPIC_AND_COMMA.search(sentence.text, start, end):
        return start
    words, topic = sentence.between(start, end), None
    for index, word in enumerate(words):
        if word.surface in ("「", "『") and not topic:
            break
        if word.surface == "は" and not topic and index and not is_time(words[index - 1]):
            topic = words[index - 1]
        elif topic and word.surface in COMMAS and _ends_preamble(words[index - 1]):
            rest = words[index + 1 :]
            if has_subject(rest) or (
                (is_agent(topic) or topic.surface == "の") and _says_enough(rest)
            ):
                start = word.end
        elif topic and word.part == "動詞":
            break
    return start


def _ends_preamble(word: Word) -> bool:
    return word.surface in ("は", "に", ")", "）") or is_time(word)


def _ends_effect(sentence: TaggedText, start: int, link: Span) -> bool:
    """In a chain, the effect of one link is the cause of the next."""
    after_clause = follows_clause(sentence.text[slice(*link)])
    return after_clause and _says_enough(sentence.between(start, link[0]))


def _completes_effect(sentence: TaggedText, start: int, clause: Clause) -> bool:
    end = clause.words[-1].end
    is_whole = end - start >= _SHORTEST_BARE_EFFECT or _says_enough(sentence.between(start, end))
    return is_whole and not clause.is_condition


def _separates(sentence: TaggedText, link: Span) -> bool:
    """Whether a comma sets a link's cause off from the clause that follows."""
    if not sentence.text.startswith(COMMAS, link[1]):
        return follows_clause(sentence.text[slice(*link)])
    rest = sentence.between(link[1], link[1] + 40)
    return next((word.subpart for word in rest if word.subpart[:2] == "括弧"), "") != "括弧閉"


def _says_enough(words: Sequence[Word]) -> bool:
    """Whether there is more than a predicate."""
    return any(
        word.surface in _ARGUMENT_MARKS
        and word.part == "助詞"
        and (is_noun(before) or before.surface == "など" or before.subpart == "括弧閉")
        and before.lemma not in FORMAL_NOUNS
        for before, word in pairwise(words)
    )


def _is_bare_predicate(words: Sequence[Word]) -> bool:
    has_object = any(word.surface in ("を", "が", *COMMAS) for word in words)
    goes_on = any(
        modifies_a_noun(word) and is_noun(following) and following.lemma not in FORMAL_NOUNS
        for word, following in pairwise(words)
    )
    return 0 < len(words) <= 12 and words[-1].form != "*" and not (has_object or goes_on)
