"""Finds and names the noun that a clause is about."""

import unicodedata
from collections.abc import Sequence

from models_app.causal.events.vocabulary import DEPENDENT, subject_name
from models_app.causal.mining.phrases import is_noun, is_time, modifies_a_noun, word_at
from models_app.causal.mining.words import Word

_TRAILING = frozenset(
    ("等", "など", "自体", "全体", "全般", "共", "ども", "達", "そのもの", "関連", "号")
)
# Verbs that are really particles, as in 前年と比べて, and so do not close a clause.
_PARTICLE_VERBS = frozenset(
    (
        "比べる",
        "比較",
        "向ける",
        "掛ける",
        "つく",
        "付く",
        "よる",
        "対する",
        "関する",
        "伴う",
        "おく",
    )
)
_BENCHMARKS = frozenset(
    ("前年", "例年", "前年比", "予算", "目標", "計画", "予想", "前年実績", "水準")
)


def noun_end(words: Sequence[Word], end: int) -> int:
    """Leaves out "and so on", closing brackets and the number of 台風19号."""
    while end > 1 and (
        words[end - 1].lemma in _TRAILING
        or words[end - 1].subpart == "括弧閉"
        or (words[end - 1].subpart == "数詞" and word_at(words, end).surface == "号")
    ):
        end -= 1
    if end > 2 and (words[end - 2].surface, words[end - 1].surface) == ("その", "もの"):
        return end - 2
    return end


def compound_start(words: Sequence[Word], end: int) -> int:
    """A time or a number before the compound is no part of it."""
    start = end - 1
    while start > 0:
        word = words[start - 1]
        is_part = is_noun(word) or word.part in ("接頭辞", "空白")
        is_apart = word.kind.startswith("助数詞") or word.lemma == "等" or word.part == "代名詞"
        if not is_part or is_apart or is_time(word):
            # 駆け込み需要
            is_stem = word.part == "動詞" and word.form == "連用形-一般" and word.subpart == "一般"
            return start - (is_stem and word_at(words, start - 2).surface not in ("が", "を", "に"))
        start -= 1
    return max(start, 0)


def written(words: Sequence[Word]) -> str:
    text = unicodedata.normalize("NFKC", "".join([word.surface for word in words]))
    return "".join(text.split())


def noun_name(words: Sequence[Word], end: int) -> str:
    """The compound that ends at `end`, with the noun before の if it cannot do without."""
    end = noun_end(words, end)
    start = compound_start(words, end)
    name = written(words[start:end])
    if name in DEPENDENT and start > 1 and words[start - 1].surface == "の":
        owner = noun_end(words, start - 1)
        if is_noun(words[owner - 1]) and not is_time(words[owner - 1]):
            name = f"{written(words[compound_start(words, owner) : owner])}の{name}"
    return subject_name(name)


def subject_end(words: Sequence[Word], predicate: int) -> int:
    """The index after the nearest subject or object before a predicate, or 0 for none."""
    other = 0
    for index in range(predicate - 1, 0, -1):
        word, before = words[index], words[index - 1]
        if word.part == "動詞" and not _is_particle(word, before):
            break
        if word.part != "助詞":
            continue
        if word.subpart == "接続助詞" and word.surface != "て":
            break
        if word.surface in ("が", "は", "も", "を"):
            if _is_topic_phrase(words, index):
                return index - 3
            if _closes_clause(words, index - 1) or _can_be_subject(
                words[noun_end(words, index) - 1], word
            ):
                return index
        elif (
            word.surface in ("に", "へ")
            and index >= predicate - 2
            and _can_be_subject(before, word)
        ):
            other = index
    return other


def _closes_clause(words: Sequence[Word], index: int) -> bool:
    """The の of 回復するのは, and the ところ of 休むところも."""
    is_place = words[index].surface == "ところ" and modifies_a_noun(word_at(words, index - 1))
    return is_place or words[index].subpart == "準体助詞"


def _is_particle(verb: Word, before: Word) -> bool:
    return verb.lemma in _PARTICLE_VERBS or (
        verb.lemma == "為る" and before.lemma in ("比較", "と")
    )


def _is_topic_phrase(words: Sequence[Word], index: int) -> bool:
    """売上については, 景気としては"""
    if index < 4 or words[index - 1].surface != "て" or is_time(words[index - 4]):
        return False
    return words[index - 2].surface in ("つい", "関し", "し") and is_noun(words[index - 4])


def _can_be_subject(noun: Word, particle: Word) -> bool:
    if not is_noun(noun) or noun.part == "代名詞" or noun.subpart == "数詞":
        return False
    if noun.lemma in _BENCHMARKS and particle.surface == "を":
        return False
    if noun.lemma in ("先", "先行き") and particle.surface == "が":
        return True
    counts = noun.kind == "助数詞" or noun.lemma in (
        "割",
        "%",
        "年内",
        "程度",
        "徐々",
        "時期",
        "年末",
        "年始",
        "春",
        "夏",
        "秋",
        "冬",
    )
    return not (is_time(noun) or counts)
