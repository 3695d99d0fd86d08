"""What kind of predicate ends a clause."""

import re

from models_app.causal.mining.words import CONTEXT, NO_WORD, Word, words

# Verbs of state, and of change that nobody wills, in Sudachi's normalised spelling.
_NOT_AN_ACTION = re.compile(
    "有る|御座る|居る|おる|出来る|成る|要る|分かる|異なる|違う|掛かる|過ぎる|見える|言える|因る|よる|"
    "当たる|続く|増える|減る|上がる|下がる|落ちる|重なる|始まる|終わる|変わる|起こる|生ずる|仕舞う|"
    "来る|持つ|含む|伴う|要する|有する|属する|位置|存在|不足|増加|減少|上昇|低下|悪化|発生|"
    "出る|起きる|高まる|広がる|限る|似る|優れる|適する|劣る|面する|思う|感ずる|影響|該当|集中|変化"
)
_PLAIN_ENDING_OF_POTENTIAL = dict(zip("えけげせてねべめれ", "うくぐすつぬぶむる", strict=True))


def last_words(text: str, end: int) -> list[Word]:
    """The three words before `end`. What follows them helps the tagger."""
    before = [word for word in words(text, end - CONTEXT, end + 3) if word.start < end]
    return [NO_WORD, NO_WORD, NO_WORD, *before][-3:]


def is_action(previous: Word, last: Word) -> bool:
    """Whether a clause ends in something that one can set out to do."""
    if last.lemma in ("せる", "させる"):
        return True
    verb = previous if last.lemma == "為る" and previous.part == "名詞" else last
    return last.part == "動詞" and not (_NOT_AN_ACTION.fullmatch(verb.lemma) or is_potential(last))


def is_potential(word: Word) -> bool:
    """使える, which the tagger files under 使う."""
    stem = word.surface.removesuffix("る")
    plain = _PLAIN_ENDING_OF_POTENTIAL.get(stem[-1:])
    inflected_alike = word.lemma.endswith(stem[-1:] + "る")
    return word.part == "動詞" and bool(plain) and word.lemma[-1] == plain and not inflected_alike
