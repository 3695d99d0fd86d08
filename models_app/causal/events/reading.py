"""Reads the event of a clause.

Japanese puts the predicate last. So a clause is read backwards, past all that only gives tense,
opinion or denial, to the first word that says what happens, and from there to its subject.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from models_app.causal.events import vocabulary
from models_app.causal.events.event import LONGEST_PART, Event
from models_app.causal.events.subjects import (
    compound_start,
    noun_end,
    noun_name,
    subject_end,
    written,
)
from models_app.causal.events.vocabulary import CHANGES, COMPOUND_CHANGES, OPPOSITES
from models_app.causal.mining.phrases import is_noun, is_time, modifies_a_noun, word_at
from models_app.causal.mining.words import TaggedText, Word, words
from models_app.spans import Span

# The subject is seldom further than this from the end.
_READ = 40
# Notes in parentheses, and hedges that look like denials.
_ASIDE = re.compile(
    r"[(（][^(（]{0,30}[)）]|[のん](?:では|じゃ)な(?:い|かろう)(?:だろう|でしょう)?か|かも[し知]れ(?:ない|ず|ません)"
    r"|に(?:間?違|ちが)いない|の[はも]間違いない|し(?<=[るく]し)かない|[はも]否めない"
)
# Two denials, which affirm.
_MUST = re.compile(
    r"な(?:ければ|くては|いと)(?:なら|いけ)(?:ない|ず|なく)|ざるを[得え](?:ない|ず|なく)"
)
_DENIALS = frozenset(("ない", "無い", "ず", "難い", "辛い", "まい", "無くなる", "なくなる"))
_GRAMMAR = frozenset(
    ("助詞", "助動詞", "補助記号", "空白", "副詞", "連体詞", "接続詞", "代名詞", "記号")
)
_AFTER_TE = frozenset(
    ("来る", "行く", "仕舞う", "頂く", "貰う", "呉れる", "置く", "下さる", "欲しい")
)
_AFTER_STEM = frozenset(("始める", "過ぎる", "出す", "切る", "切れる", "易い", "勝ち"))
_JUDGMENTS = frozenset(("懸念材料", "不安", "要因", "原因", "妥当", "確実", "必至"))
_CANNOT_SAY = frozenset(("言う", "いえる", "言える", "判断", "予想", "予測"))
_AWAITED = frozenset(("増税", "引き上げ", "選挙", "オリンピック", "連休"))
_SOURCES = frozenset(("影響", "効果", "余波", "煽り"))
_SUBJECT_MARKS = frozenset(("が", "は", "も", "を"))
# The tagger keeps some compounds whole: 物価高, 人手不足.
_JOINED_CHANGE = re.compile(
    r"(?<=[価油料材源株ト])高$|(?<=..)(?:不足|増加|減少|上昇|低下|悪化|回復|拡大|高騰|解除|自粛|増税|(?<![削軽加増半低節])[増減])$"
)


class _Head(NamedTuple):
    """The word that says what happens, and what the words after it add."""

    index: int
    denied: bool
    becomes: bool
    # The verb of opinion nearest to it, if any.
    opinion: str
    continues: bool


def event_of(clause: str) -> Event | None:
    """The event of a clause or a noun phrase, or None if it has no word that could name one."""
    text = _ASIDE.sub("", clause[-4 * _READ :])
    text, musts = _MUST.subn("ない", text[-_READ:])
    return _agreed(_event(words(text, 0, len(text)), denied=bool(musts % 2)))


def event_in(sentence: TaggedText, clause: Span) -> Event | None:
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


def _agreed(event: Event | None) -> Event | None:
    if not event or not (event.subject or event.change):
        return None
    subject, change = vocabulary.agreed(event.subject, event.change)
    return Event(subject[-LONGEST_PART:], change[-LONGEST_PART:], event.denied)


def _event(tagged: Sequence[Word], denied: bool) -> Event | None:
    head = _head(tagged, denied)
    if head.index < 0:
        return _opinion_alone(head)
    word, following = tagged[head.index], word_at(tagged, head.index + 1)
    if word.form != "*" or word.part == "形状詞":
        return _said_of_subject(tagged, head, word.lemma, head.index)
    if changed := _noun_of_change(tagged, head):
        return changed
    start = compound_start(tagged, head.index + 1)
    if following.lemma in ("為る", "出来る", "致す"):
        verb = written(tagged[start : head.index + 1]) if len(word.surface) == 1 else word.surface
        return _said_of_subject(tagged, head, verb, start)
    return _event_of_noun(tagged, head, start)


def _event_of_noun(tagged: Sequence[Word], head: _Head, start: int) -> Event | None:
    """Where the head is a noun that names no change. Its compound begins at `start`."""
    word, following = tagged[head.index], word_at(tagged, head.index + 1)
    name = noun_name(tagged, head.index + 1)
    if name in vocabulary.VAGUE or (is_time(word) and start == head.index):
        if head.continues:
            return _said_of_subject(tagged, head, "現状維持", start)
        return _opinion_alone(head)
    if following.surface not in _SUBJECT_MARKS and following.surface and subject_end(tagged, start):
        return _said_of_subject(tagged, head, name, start)
    if word.lemma in vocabulary.PEOPLE and _follows_verb(tagged, start):
        return _event(tagged[:start], head.denied)
    if head.becomes and head.denied and following.surface in _SUBJECT_MARKS:
        return Event(name, "消失")
    return Event(name, vocabulary.ATTITUDES.get(head.opinion, ""), head.denied)


def _opinion_alone(head: _Head) -> Event:
    if head.denied and head.opinion in _CANNOT_SAY:
        return Event("", vocabulary.UNCLEAR)
    return Event("", vocabulary.ATTITUDES.get(head.opinion, head.opinion), head.denied)


def _head(tagged: Sequence[Word], denied: bool) -> _Head:
    becomes, continues, opinion = False, False, ""
    for index in range(len(tagged) - 1, -1, -1):
        word = tagged[index]
        lemma = word.lemma
        if lemma in _DENIALS:
            # 余儀なく denies nothing.
            denied ^= word_at(tagged, index - 1).lemma != "余儀"
            becomes |= lemma in ("無くなる", "なくなる")
        elif word.part in _GRAMMAR or word.subpart == "助動詞語幹" or lemma == "等":
            continue
        elif lemma in vocabulary.OPINIONS:
            opinion = lemma
        elif lemma in vocabulary.OCCURS:
            becomes |= lemma == "成る"
            continues |= lemma in vocabulary.CONTINUES
        elif not (
            _is_auxiliary(tagged, index) or _only_frames(tagged, index) or _is_adverb(tagged, index)
        ):
            return _Head(noun_end(tagged, index + 1) - 1, denied, becomes, opinion, continues)
    return _Head(-1, denied, becomes, opinion, continues)


def _is_auxiliary(tagged: Sequence[Word], index: int) -> bool:
    lemma, before = tagged[index].lemma, word_at(tagged, index - 1)
    if lemma == "控える":
        # 増税を控える looks ahead, where 外出を控える refrains.
        return before.surface == "が" or word_at(tagged, index - 2).lemma in _AWAITED
    if lemma in ("持つ", "付く", "立つ"):
        return word_at(tagged, index - 2).lemma in vocabulary.OPINIONS
    if lemma in _AFTER_TE:
        return (
            before.surface in ("て", "で", "は", "も") and word_at(tagged, index - 2).part != "名詞"
        )
    return lemma in _AFTER_STEM and before.form.startswith(("連用形", "語幹"))


def _is_adverb(tagged: Sequence[Word], index: int) -> bool:
    """A noun that says when or how much: 今のところ, 徐々に, and the 後 of 増税後."""
    word, before = tagged[index], word_at(tagged, index - 1)
    if word.lemma in ("後", "以降"):
        return _is_change(word_at(tagged, index - 1 - (before.surface == "の")).lemma)
    if not (word.kind == "副詞可能" or word.lemma in ("徐々", "程度", "所", "ところ")):
        return False
    is_marked = word_at(tagged, index + 1).surface in ("", "が", "を", "だ", "な", "で", "と")
    return not is_marked and not is_noun(before) and subject_end(tagged, index) > 0


def _only_frames(tagged: Sequence[Word], index: int) -> bool:
    """The 状況 of 減っている状況, the 傾向 of 増加傾向, and the 影響 of 台風の影響."""
    lemma = tagged[index].lemma
    if lemma not in vocabulary.FRAMES and lemma not in _SOURCES:
        return False
    before = word_at(tagged, index - 1)
    if before.lemma == "よる":
        return False
    owner = word_at(tagged, index - 2) if before.surface == "の" else before
    if lemma in _SOURCES:
        is_source = (is_noun(owner) and not is_time(owner)) or owner.surface == "など"
        return is_source or _follows_verb(tagged, index)
    if lemma in vocabulary.FRAMES_OF_ACTS and owner.kind == "サ変可能":
        return True
    described = lemma in ("状況", "状態") and before.surface == "の" and not is_time(owner)
    return modifies_a_noun(before) or _is_change(owner.lemma) or owner.surface == "と" or described


def _is_change(lemma: str) -> bool:
    return lemma in CHANGES or lemma in COMPOUND_CHANGES or lemma in OPPOSITES


def _noun_of_change(tagged: Sequence[Word], head: _Head) -> Event | None:
    """売上減少, 売上の減少, 売上が減少 and 物価高."""
    word = tagged[head.index]
    start = compound_start(tagged, head.index + 1)
    change, owner = word.lemma, ""
    pair = word_at(tagged, head.index - 1).lemma + change
    if head.index and (pair in OPPOSITES or pair in COMPOUND_CHANGES):
        return _said_of_subject(tagged, head, pair, head.index - 1)
    if not _is_change(change):
        if not (joined := _JOINED_CHANGE.search(word.surface)):
            return None
        change = vocabulary.HIGHER if joined[0] == "高" else joined[0]
        owner = word.surface[: joined.start()]
    before = word_at(tagged, head.index - 1)
    if change == vocabulary.IMPACT and before.lemma == "よる":
        return _event(tagged[: head.index - 1], head.denied)
    if owner:
        owner = vocabulary.subject_name(written(tagged[start : head.index]) + owner)
    elif change not in OPPOSITES:
        owner = _owner(tagged, start, head.index)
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
    tagged: Sequence[Word], head: _Head, predicate: str, start: int
) -> Event | None:
    end = subject_end(tagged, start)
    if not end:
        return _named("", predicate, head)
    end = noun_end(tagged, end)
    noun, first = tagged[end - 1], compound_start(tagged, end)
    change = CHANGES.get(predicate, predicate)
    has_clause = _follows_verb(tagged, first) and first == end - 1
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
        _only_frames(tagged, end - 1)
        or _is_change(noun.lemma)
        or _JOINED_CHANGE.search(noun.surface)
    )
    if is_event and (change in vocabulary.AFFIRMS or change in vocabulary.DENIES):
        return _event(tagged[:end], head.denied != (change in vocabulary.DENIES))
    if _is_change(noun.lemma) and change in _JUDGMENTS:
        return _event(tagged[:end], head.denied)
    return _named(noun_name(tagged, end), predicate, head)


def _follows_verb(tagged: Sequence[Word], start: int) -> bool:
    before = word_at(tagged, start - 1)
    return modifies_a_noun(before) and before.part != "形容詞" and before.surface != "な"


def _named(subject: str, predicate: str, head: _Head) -> Event:
    if predicate in COMPOUND_CHANGES:
        measure, change = COMPOUND_CHANGES[predicate]
        return Event(vocabulary.measure_of(subject, measure), change, head.denied)
    if predicate in OPPOSITES:
        return Event(subject, OPPOSITES[predicate], not head.denied)
    if predicate in vocabulary.OUTLOOK and head.denied and subject in ("", "先行き"):
        return Event(subject, vocabulary.UNCLEAR)
    if predicate == "来る" and subject not in vocabulary.MEASURES:
        return Event(subject, "" if subject else predicate, head.denied)
    change = CHANGES.get(predicate, predicate)
    if head.becomes:
        change = vocabulary.BECOMING.get(change, change)
    return Event(subject, change, head.denied)
