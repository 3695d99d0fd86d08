"""How far a noun phrase reaches."""

from collections.abc import Sequence

from models_app.causal.mining.clauses import CLOSERS, OPENERS
from models_app.causal.mining.words import NO_WORD, Word

COMMAS = ("、", "，", ",", "､")
NOUN_PARTS = ("名詞", "接尾辞", "代名詞")
_COMPOUND_PARTS = (*NOUN_PARTS, "接頭辞", "記号", "空白")
_JOINS_NOUNS = frozenset(
    ("の", "や", "と", "など", "及び", "および", "並びに", "又は", "または", "・", "～", "〜", "-")
)
_INSIDE_A_NUMBER = frozenset((".", "．", "%", "％", "/", "／", "－", "+"))
_UNITS_OF_TIME = frozenset(("年", "月", "日", "時", "分", "頃", "年度", "年間", "日間", "週間"))
# These only turn a clause into a noun, or set its scene.
FORMAL_NOUNS = frozenset(
    (
        *("こと", "事", "物", "もの", "為", "ため", "所", "ところ", "場合", "際", "時", "中", "他"),
        *(
            "恐れ",
            "虞",
            "可能性",
            "状況",
            "状態",
            "上",
            "後",
            "結果",
            "一方",
            "まま",
            "儘",
            "訳",
            "末",
        ),
    )
)


def word_at(words: Sequence[Word], index: int) -> Word:
    return words[index] if 0 <= index < len(words) else NO_WORD


def is_noun(word: Word) -> bool:
    return word.part in NOUN_PARTS and word.form == "*"


def is_time(word: Word) -> bool:
    return word.kind == "副詞可能" or word.lemma in _UNITS_OF_TIME


def modifies_a_noun(word: Word) -> bool:
    return word.form.startswith(("連体形", "終止形"))


def marks_subject(words: Sequence[Word], index: int) -> bool:
    """が, は or も after a noun that is not a time."""
    word = words[index]
    if word.surface not in ("が", "は", "も") or word.subpart == "接続助詞":
        return False
    before = word_at(words, index - 1)
    if before.surface in ("など", "の") or before.subpart == "括弧閉":
        return True
    return is_noun(before) and (word.surface == "が" or not is_time(before))


def has_subject(words: Sequence[Word]) -> bool:
    return any(marks_subject(words, index) for index in range(1, len(words)))


def phrase_start(words: Sequence[Word]) -> int:
    """The index at which the noun phrase that ends `words` begins, with all that modifies it."""
    start = len(words)
    while start:
        word, following = words[start - 1], word_at(words, start)
        if word.surface in CLOSERS and word.surface:
            opening = _opening_bracket(words, start - 1)
            if _ends_date(words, opening - 1, following):
                break
            start = opening
        elif word.lemma in ("日", "分", "頃") and _ends_date(words, start - 1, following):
            break
        elif _continues_leftwards(words, start - 1):
            start -= 1
        elif modifies_a_noun(word) and following.part != "助詞":
            start = _modifier_start(words, start)
        elif following.surface == "の" and word.part == "助詞":
            # 海外からの, 地震についての
            start -= 3 if word.surface == "て" and start > 3 else 1
        else:
            break
    while start < len(words) and (words[start].part == "助詞" or words[start].surface in COMMAS):
        start += 1
    return start


def phrase_end(words: Sequence[Word], start: int = 0) -> int:
    """The index after the noun phrase that begins at `start`."""
    end, depth = start, 0
    for index in range(start, len(words)):
        word, following = words[index], word_at(words, index + 1)
        depth += (word.subpart == "括弧開") - (word.subpart == "括弧閉")
        if depth > 0:
            continue
        # In 台風による休業や増税で, only the first of the list is surely the effect.
        if word.surface == "や" and _may_stand_alone(words[index - 1]) and index > start:
            break
        if is_noun(word) or word.subpart == "括弧閉" or _is_verb_used_as_noun(word, following):
            end = index + 1
        elif not (_is_in_phrase(word) or following.surface == "の" or _qualifies(word, following)):
            break
    return end


def _ends_date(words: Sequence[Word], index: int, following: Word) -> bool:
    """The date in 8日肺炎のため and 9時（現地時間）肺炎のため is no part of the cause."""
    word = word_at(words, index)
    is_date = is_time(word) or word.subpart == "数詞"
    return is_date and following.subpart == "普通名詞" and not is_time(following)


def _may_stand_alone(noun: Word) -> bool:
    return noun.kind == "サ変可能" or noun.surface.endswith(
        ("害", "減", "増", "れ", "み", "げ", "え")
    )


def _is_in_phrase(word: Word) -> bool:
    return (
        (word.part in _COMPOUND_PARTS and word.form == "*")
        or word.part in ("形状詞", "連体詞")
        or word.surface in _JOINS_NOUNS
        or word.surface in _INSIDE_A_NUMBER
    )


def _qualifies(word: Word, following: Word) -> bool:
    adjective = word.part == "形容詞" or word.surface == "な"
    return adjective and modifies_a_noun(word) and following.part in _COMPOUND_PARTS


def _is_verb_used_as_noun(word: Word, following: Word) -> bool:
    """The tagger takes 落ち込み in 落ち込みや for a verb."""
    particle = following.surface in ("や", "の", "が", "を", "など", "等")
    return word.part == "動詞" and word.form == "連用形-一般" and particle


def _continues_leftwards(words: Sequence[Word], index: int) -> bool:
    word, before = words[index], word_at(words, index - 1)
    if word.surface in COMMAS:
        return _ends_list_item(words, index)
    if word.surface in _JOINS_NOUNS:
        return word.surface == "の" or is_noun(before) or before.subpart == "括弧閉"
    last = index == len(words) - 1
    # 買い in と買い回り
    opens_compound = before.surface in _JOINS_NOUNS and word.lemma not in ("為る", "成る")
    return (
        _is_in_phrase(word)
        or _is_verb_used_as_noun(word, word_at(words, index + 1))
        or (word.form == "連用形-一般" and word.part == "動詞" and (last or opens_compound))
    )


def _ends_list_item(words: Sequence[Word], comma: int) -> bool:
    """The comma of 円安、原油高, and not that of 今後、 or 結果、."""
    before = word_at(words, comma - 1)
    if before.surface in ("や", "の"):
        return True
    listed = is_noun(before) and not is_time(before) and before.lemma not in FORMAL_NOUNS
    return listed and before.subpart != "数詞" and before.lemma not in ("現状", "以来", "通り")


def _modifier_start(words: Sequence[Word], end: int) -> int:
    """Where the clause that modifies the noun at `end` begins."""
    last = words[end - 1]
    if last.part == "形容詞" or last.surface == "な":
        # 厳しい寒さ has nothing more, but 気温が高い日 has.
        start = end - 1 - (last.surface == "な" and end > 1)
        if word_at(words, start - 1).surface != "が":
            return start
    start = end - 1
    while start and not _ends_modifier(words[start - 1]):
        if last.lemma in ("よる", "伴う", "対する", "関する") and words[start - 1].surface == "に":
            return start - 1
        start -= 1
    return start


def _ends_modifier(word: Word) -> bool:
    return word.surface in (*COMMAS, "は", "も") or word.subpart == "括弧開"


def _opening_bracket(words: Sequence[Word], closing: int) -> int:
    depth = 0
    for index in range(closing, -1, -1):
        if surface := words[index].surface:
            depth += (surface in CLOSERS) - (surface in OPENERS)
        if depth == 0:
            return index
    return 0
