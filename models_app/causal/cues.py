"""Grammar that tells a cause from a purpose, from grounds and from the reason for a request."""

import re

from models_app.causal.pairs import Pair
from models_app.causal.words import CONTEXT, NO_WORD, Word, words

# Log-odds of "causal" before any training. They are set, not learnt: to self-made labels every
# ので is a cause. People's labels do move them. Saved models name their cues, so one may be added
# here, but a name must keep its meaning.
PRIORS = {
    "any_pair": 0.0,
    "kara": 1.4,
    "node": 1.4,
    "tame": 1.4,
    # A purpose is something that one sets out to do, and that has not yet happened.
    "tame_ni": -0.8,
    "tame_after_action": -1.4,
    "tame_after_action_on_object": -1.2,
    # A cause is a fact or a property.
    "cause_is_past": 0.3,
    "cause_is_property": 0.4,
    "kara_means_after": -2.5,
    # The first clause justifies saying the second, rather than bringing it about.
    "cause_is_polite_verb": -0.3,
    "cause_is_plan": -0.6,
    "effect_is_request": -1.1,
    "effect_is_announcement": -1.1,
    "effect_is_conjecture": -0.7,
}

_FAMILY_CUES = {"から": "kara", "ので": "node", "ため": "tame"}
# Verbs of state, and of change that nobody wills, in Sudachi's normalised spelling.
_NOT_AN_ACTION = re.compile(
    "有る|御座る|居る|おる|出来る|成る|要る|分かる|異なる|違う|掛かる|過ぎる|見える|言える|因る|よる|"
    "当たる|続く|増える|減る|上がる|下がる|落ちる|重なる|始まる|終わる|変わる|起こる|生ずる|仕舞う|"
    "来る|持つ|含む|伴う|要する|有する|属する|位置|存在|不足|増加|減少|上昇|低下|悪化|発生"
)
_REQUEST = re.compile(
    r"(?:ください|下さい|なさい|ましょう|お願い|願い(?:ます|たい)|ませんか|てほしい|て欲しい|どうぞ|てね"
    r"|よろしく|ご注意|ご了承|お待ちして|(?:いただけ|頂け)(?:れば|ると))"
)
_ANNOUNCEMENT = re.compile(
    r"(?:知らせ|案内|紹介|報告|連絡|説明)(?:を?(?:し|いたし|致し)ます|申し|させて)"
)
_CONJECTURE = re.compile(
    r"(?:でしょう|だろう|であろう|かもしれ|かも知れ|はず|違いない|かしら|かな$|(?:思わ|考えら|[み見]ら)れ)"
)
_PROPERTY_ENDINGS = ("だ", "です")
_EFFECT_ENDING = 14


def cues(pair: Pair) -> set[str]:
    """The names in PRIORS that hold for a pair."""
    ending = words(pair.cause + pair.connective, len(pair.cause) - CONTEXT, len(pair.cause) + 3)
    cause = [NO_WORD] * 3 + [word for word in ending if word.start < len(pair.cause)]
    earlier, previous, last = cause[-3:]
    purposive = pair.family == "ため" and _is_action(previous, last)
    effect = pair.effect[-_EFFECT_ENDING:]
    holds = {
        "any_pair": True,
        **{name: pair.family == family for family, name in _FAMILY_CUES.items()},
        "tame_ni": pair.family == "ため" and pair.connective.endswith("に"),
        "tame_after_action": purposive,
        "tame_after_action_on_object": purposive and "を" in pair.cause[-CONTEXT:],
        "cause_is_past": last.lemma == "た",
        "cause_is_property": last.part == "形容詞" or last.lemma in _PROPERTY_ENDINGS,
        "kara_means_after": pair.family == "から" and pair.cause.endswith(("て", "で")),
        "cause_is_polite_verb": last.lemma == "ます",
        "cause_is_plan": last.lemma == "ます" and _is_action(earlier, previous),
        "effect_is_request": _REQUEST.search(effect),
        "effect_is_announcement": _ANNOUNCEMENT.search(effect),
        "effect_is_conjecture": _CONJECTURE.search(effect),
    }
    return {name for name, true in holds.items() if true}


def states_a_purpose(pair: Pair) -> bool:
    """Whether a pair is so surely a purpose that it can be a negative example."""
    return pair.connective.endswith("に") and "tame_after_action" in cues(pair)


def _is_action(previous: Word, last: Word) -> bool:
    if last.lemma in ("せる", "させる"):
        return True
    verb = previous if last.lemma == "為る" and previous.part == "名詞" else last
    return last.part == "動詞" and not _NOT_AN_ACTION.fullmatch(verb.lemma)
