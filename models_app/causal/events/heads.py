"""Finds the word of a clause that says what happens, and whether it is denied."""

from collections.abc import Sequence
from typing import NamedTuple

from models_app.causal.events import vocabulary
from models_app.causal.events.subjects import (
    noun_end,
    subject_end,
)
from models_app.causal.events.vocabulary import CHANGES, COMPOUND_CHANGES, OPPOSITES
from models_app.causal.mining.phrases import is_noun, is_time, modifies_a_noun, word_at
from models_app.causal.mining.words import Word

_DENIALS = frozenset(("ない", "無い", "ず", "難い", "辛い", "まい", "無くなる", "なくなる"))
_GRAMMAR = frozenset(
    ("助詞", "助動詞", "補助記号", "空白", "副詞", "連体詞", "接続詞", "代名詞", "記号", "接頭辞")
)
_AFTER_TE = frozenset(
    ("来る", "行く", "仕舞う", "頂く", "貰う", "呉れる", "置く", "下さる", "欲しい")
)
_AFTER_STEM = frozenset(("始める", "過ぎる", "出す", "切る", "切れる", "易い", "勝ち"))
_AWAITED = frozenset(("増税", "引き上げ", "選挙", "オリンピック", "連休", "入学", "開催", "決算"))
_SOURCES = frozenset(("影響", "効果", "余波", "煽り"))


class Head(NamedTuple):
    """The word that says what happens, and what the words after it add."""

    position: int
    denied: bool
    becomes: bool
    # The verb of opinion nearest to it, if any.
    opinion: str
    continues: bool


def find_head(tagged: Sequence[Word], denied: bool) -> Head:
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
            # In 不透明で予想できない, the denial does not reach back.
            if denied and word_at(tagged, index - 1).surface in ("で", "か", "ず", "て"):
                break
        elif lemma in vocabulary.OCCURS:
            becomes |= lemma == "成る"
            continues |= lemma in vocabulary.CONTINUES
        elif not (
            _is_auxiliary(tagged, index) or only_frames(tagged, index) or _is_adverb(tagged, index)
        ):
            return Head(noun_end(tagged, index + 1) - 1, denied, becomes, opinion, continues)
    return Head(-1, denied, becomes, opinion, continues)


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
        return is_change(word_at(tagged, index - 1 - (before.surface == "の")).lemma)
    if not (word.kind == "副詞可能" or word.lemma in ("徐々", "程度", "所", "ところ")):
        return False
    is_marked = word_at(tagged, index + 1).surface in ("", "が", "を", "だ", "な", "で", "と")
    return not is_marked and not is_noun(before) and subject_end(tagged, index) > 0


def only_frames(tagged: Sequence[Word], index: int) -> bool:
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
        return is_source or follows_verb(tagged, index)
    if lemma in vocabulary.FRAMES_OF_ACTS and owner.kind == "サ変可能":
        return True
    described = lemma in ("状況", "状態") and before.surface == "の" and not is_time(owner)
    return modifies_a_noun(before) or is_change(owner.lemma) or owner.surface == "と" or described


def is_change(lemma: str) -> bool:
    return lemma in CHANGES or lemma in COMPOUND_CHANGES or lemma in OPPOSITES


def follows_verb(tagged: Sequence[Word], start: int) -> bool:
    before = word_at(tagged, start - 1)
    return modifies_a_noun(before) and before.part != "形容詞" and before.surface != "な"
