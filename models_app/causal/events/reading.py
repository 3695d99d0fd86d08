"""Reads the event of a clause.

Japanese puts the predicate last. So a clause is read backwards, past all that only gives tense,
opinion or denial, to the first word that says what happens, and from there to its subject.
"""

import re
from collections.abc import Sequence

from models_app.causal.events import vocabulary
from models_app.causal.events.event import LONGEST_PART, ReadEvent
from models_app.causal.events.heads import Head, find_head, follows_verb, is_change, only_frames
from models_app.causal.events.subjects import (
    compound_start,
    noun_end,
    noun_name,
    subject_end,
    written,
)
from models_app.causal.events.vocabulary import CHANGES, COMPOUND_CHANGES, OPPOSITES
from models_app.causal.mining.phrases import is_noun, is_time, word_at
from models_app.causal.mining.words import TaggedText, Word, words
from models_app.spans import Span

# The subject is seldom further than this from the end.
_READ = 40
# Notes in parentheses, and hedges that look like denials.
_ASIDE = re.compile(
    r"[(（][^(（]{0,30}[)）]|(?:のでは|では|んじゃ|じゃ)な(?:い|かろう)(?:だろう|でしょう)?か(?![っら])"
    r"|かも[し知]れ(?:ない|ず|ません)"
    r"|に(?:間?違|ちが)いない|の[はも]間違いない|し(?<=[るく]し)かない|[はも]否めない"
)
# Two denials, which affirm.
_MUST = re.compile(
    r"な(?:ければ|くては|いと)(?:なら|いけ)(?:ない|ず|なく)|ざるを[得え](?:ない|ず|なく)"
)
_JUDGMENTS = frozenset(("懸念材料", "不安", "要因", "原因", "妥当", "確実", "必至"))
_CANNOT_SAY = frozenset(("言う", "いえる", "言える", "判断", "予想", "予測"))
_SUBJECT_MARKS = frozenset(("が", "は", "も", "を"))
# The tagger keeps some compounds whole: 物価高, 人手不足.
_JOINED_CHANGE = re.compile(
    r"(?<=[価油料材源株ト])高$|(?<=..)(?:不足|増加|減少|上昇|低下|悪化|回復|拡大|高騰|解除|自粛|増税|(?<![削軽加増半低節])[増減])$"
)


def event_of(clause: str) -> ReadEvent | None:
    """The event of a clause or a noun phrase, or None if it has no word that could name one."""
    text = _ASIDE.sub("", clause[-4 * _READ :])
    text, musts = _MUST.subn("ない", text[-_READ:])
    return _agreed(_event(words(text, 0, len(text)), denied=bool(musts % 2)))


def event_in(sentence: TaggedText, clause: Span) -> ReadEvent | None:
    """As `event_of`, for a clause whose words are already known."""
    start, end = clause
    if _ASIDE.search(sentence.text, start, end) or _MUST.search(sentence.text, start, end):
        return event_of(sentence.text[start:end])
    return _agreed(_event(sentence.between(max(start, end - _READ), end), denied=False))


def subjects_of(word: str) -> set[str]:
    """The subjects under which the events of a thing are filed: 客 is also 来客数."""
    event = event_of(word)
    if not event or not event.subject:
        return set()
    changes = "", vocabulary.MORE, vocabulary.HIGHER
    return {vocabulary.agreed(event.subject, change)[0] for change in changes}


def _agreed(event: ReadEvent | None) -> ReadEvent | None:
    if not event or not (event.subject or event.change):
        return None
    subject, change = vocabulary.agreed(event.subject, event.change)
    return ReadEvent(subject[-LONGEST_PART:], change[-LONGEST_PART:], event.denied)


def _event(tagged: Sequence[Word], denied: bool) -> ReadEvent | None:
    head = find_head(tagged, denied)
    if head.position < 0:
        return _opinion_alone(head)
    word, following = tagged[head.position], word_at(tagged, head.position + 1)
    if word.form != "*" or word.part == "形状詞":
        return _said_of_subject(tagged, head, word.lemma, head.position)
    if changed := _noun_of_change(tagged, head):
        return changed
    start = compound_start(tagged, head.position + 1)
    if following.lemma in ("為る", "出来る", "致す"):
        verb = (
            written(tagged[start : head.position + 1]) if len(word.surface) == 1 else word.surface
        )
        return _said_of_subject(tagged, head, verb, start)
    return _event_of_noun(tagged, head, start)


def _event_of_noun(tagged: Sequence[Word], head: Head, start: int) -> ReadEvent | None:
    """Where the head is a noun that names no change. Its compound begins at `start`."""
    word, following = tagged[head.position], word_at(tagged, head.position + 1)
    name = noun_name(tagged, head.position + 1)
    if name in vocabulary.VAGUE or (is_time(word) and start == head.position):
        if head.continues:
            return _said_of_subject(tagged, head, "現状維持", start)
        return _opinion_alone(head)
    if following.surface not in _SUBJECT_MARKS and following.surface and subject_end(tagged, start):
        return _said_of_subject(tagged, head, name, start)
    if word.lemma in vocabulary.PEOPLE and follows_verb(tagged, start):
        return _event(tagged[:start], head.denied)
    if head.becomes and head.denied and following.surface in _SUBJECT_MARKS:
        return ReadEvent(name, "消失")
    return ReadEvent(name, vocabulary.ATTITUDES.get(head.opinion, ""), head.denied)


def _opinion_alone(head: Head) -> ReadEvent:
    if head.denied and head.opinion in _CANNOT_SAY:
        return ReadEvent("", vocabulary.UNCLEAR)
    return ReadEvent("", vocabulary.ATTITUDES.get(head.opinion, ""), head.denied)


def _noun_of_change(tagged: Sequence[Word], head: Head) -> ReadEvent | None:
    """売上減少, 売上の減少, 売上が減少 and 物価高."""
    word = tagged[head.position]
    start = compound_start(tagged, head.position + 1)
    change, owner = word.lemma, ""
    pair = word_at(tagged, head.position - 1).lemma + change
    if head.position and (pair in OPPOSITES or pair in COMPOUND_CHANGES):
        return _said_of_subject(tagged, head, pair, head.position - 1)
    if not is_change(change):
        if not (joined := _JOINED_CHANGE.search(word.surface)):
            return None
        change = vocabulary.HIGHER if joined[0] == "高" else joined[0]
        owner = word.surface[: joined.start()]
    before = word_at(tagged, head.position - 1)
    if change == vocabulary.IMPACT and before.lemma == "よる":
        return _event(tagged[: head.position - 1], head.denied)
    if owner:
        owner = vocabulary.subject_name(written(tagged[start : head.position]) + owner)
    elif change not in OPPOSITES:
        owner = _owner(tagged, start, head.position)
    if not owner:
        return _said_of_subject(tagged, head, change, start)
    return _named(owner, change, head)


def _owner(tagged: Sequence[Word], start: int, index: int) -> str:
    """The rest of the compound, or else the noun before の."""
    while index > start and tagged[index - 1].part == "接頭辞":
        index -= 1
    before = word_at(tagged, index - 1)
    if index > start and not any(word.subpart == "数詞" for word in tagged[start:index]):
        return "" if before.kind == "形状詞可能" else noun_name(tagged, index)
    # 価格の大幅な上昇, 売上への影響
    while start > 1 and (tagged[start - 1].surface == "な" or tagged[start - 1].part == "連体詞"):
        start -= 1 + (tagged[start - 1].surface == "な")
    if start < 2 or tagged[start - 1].surface != "の":
        return ""
    end = start - 1 - (tagged[start - 2].surface == "へ")
    noun = word_at(tagged, noun_end(tagged, end) - 1)
    return (
        noun_name(tagged, end)
        if is_noun(noun) and not is_time(noun) and noun.kind != "助数詞"
        else ""
    )


def _said_of_subject(
    tagged: Sequence[Word], head: Head, predicate: str, start: int
) -> ReadEvent | None:
    end = subject_end(tagged, start)
    if not end:
        return _named("", predicate, head)
    end = noun_end(tagged, end)
    noun, first = tagged[end - 1], compound_start(tagged, end)
    change = CHANGES.get(predicate, predicate)
    has_clause = follows_verb(tagged, first) and first == end - 1
    if has_clause and noun.lemma in vocabulary.PEOPLE:
        if change in vocabulary.AFFIRMS and tagged[first - 1].lemma != "来る":
            return _event(tagged[:first], head.denied)
        if change in (vocabulary.LESS, "少ない") and tagged[first - 1].lemma != "来る":
            stem = first - 1 - (tagged[first - 1].lemma in ("為る", "た", "ない") and first > 1)
            return _named(written(tagged[stem:end]), predicate, head)
    if noun.subpart == "準体助詞":
        # 回復するのは難しい
        return _event(tagged[:end], head.denied != (change in vocabulary.DENIES))
    is_event = (
        only_frames(tagged, end - 1) or is_change(noun.lemma) or _JOINED_CHANGE.search(noun.surface)
    )
    if is_event and (change in vocabulary.AFFIRMS or change in vocabulary.DENIES):
        denies = change in vocabulary.DENIES and not _is_severe(noun, predicate)
        return _event(tagged[:end], head.denied != denies)
    if is_change(noun.lemma) and change in _JUDGMENTS:
        return _event(tagged[:end], head.denied)
    return _named(noun_name(tagged, end), predicate, head)


def _is_severe(noun: Word, predicate: str) -> bool:
    joined = _JOINED_CHANGE.search(noun.surface)
    is_hardship = noun.lemma in vocabulary.HARDSHIPS or bool(
        joined and joined[0] in ("高", *vocabulary.HARDSHIPS)
    )
    return is_hardship and predicate in ("厳しい", "苦しい")


def _named(subject: str, predicate: str, head: Head) -> ReadEvent:
    if predicate in COMPOUND_CHANGES:
        measure, change = COMPOUND_CHANGES[predicate]
        return ReadEvent(vocabulary.measure_of(subject, measure), change, head.denied)
    if predicate in OPPOSITES:
        return ReadEvent(subject, OPPOSITES[predicate], not head.denied)
    if predicate in vocabulary.OUTLOOK and head.denied and subject in ("", "先行き"):
        return ReadEvent(subject, vocabulary.UNCLEAR)
    if predicate == "来る" and subject not in vocabulary.MEASURES:
        return ReadEvent(subject, "" if subject else predicate, head.denied)
    change = CHANGES.get(predicate, predicate)
    if head.becomes:
        change = vocabulary.BECOMING.get(change, change)
    return ReadEvent(subject, change, head.denied)
