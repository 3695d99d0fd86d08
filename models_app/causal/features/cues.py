"""Grammar that tells a cause from a purpose, from grounds and from the reason for a request."""

import re

from models_app.causal.features.tone import tone
from models_app.causal.mining.predicates import is_action, is_potential, last_words
from models_app.causal.mining.roles import brings_about, head_noun, is_aim
from models_app.causal.mining.words import CONTEXT, words
from models_app.causal.pairs import ADJACENT, Pair

# Log-odds of "causal" before any training. They are set, not learnt: to self-made labels every
# ので is a cause. People's labels do move them. Saved models name their cues, so one may be added
# here, but a name must keep its meaning.
PRIORS = {
    "any_pair": 0.0,
    "kara": 0.6,
    "node": 0.6,
    "tame": 0.6,
    "koto_kara": 0.4,
    "blame_or_thanks": 1.5,
    "mono_dakara": 1.0,
    "points_back": 1.0,
    "te_form": -0.8,
    "no_connective": -0.6,
    # A purpose is something that one sets out to do, and that has not yet happened.
    "tame_ni": -0.8,
    "tame_after_action": -1.4,
    "tame_after_action_on_object": -1.2,
    # A cause is a fact, a property, a lack or a risk.
    "cause_is_past": 0.3,
    "cause_is_property": 0.4,
    "cause_is_ability": 0.3,
    "cause_is_lack": 0.5,
    "cause_is_risk": 0.5,
    "effect_is_past": 0.3,
    "kara_means_after": -2.5,
    # The first clause justifies saying the second, rather than bringing it about.
    "cause_is_polite_verb": -0.3,
    "cause_is_plan": -0.6,
    "cause_is_hearsay": -0.6,
    "effect_is_request": -1.1,
    "effect_is_announcement": -1.1,
    "effect_is_conjecture": -0.7,
    # After a noun. The miner has already left out most agents and means.
    "ni_yori": 1.3,
    "koto_de": 1.0,
    "influence": 1.9,
    "in_response": 1.2,
    "no_tame": 0.9,
    "no_tame_after_aim": -2.6,
    "noun_is_agent_or_means": -2.6,
    # These say nothing of whether a text states a cause, but much of whether one is to be expected.
    "effect_is_no_change": 0.0,
    "effect_is_a_change": 0.0,
    "cause_is_a_change": 0.0,
    "both_good_or_both_bad": 0.0,
    "one_good_one_bad": 0.0,
    "clause_is_brief": 0.0,
}

_CUE_OF_FAMILY = {
    "から": "kara",
    "ので": "node",
    "ため": "tame",
    "ことから": "koto_kara",
    "せいで": "blame_or_thanks",
    "おかげで": "blame_or_thanks",
    "ものだから": "mono_dakara",
    "そのため": "points_back",
    "その結果": "points_back",
    **dict.fromkeys(("により", "によって", "による"), "ni_yori"),
    "ことで": "koto_de",
    **dict.fromkeys(("の影響で", "のせいで", "のおかげで"), "influence"),
    **dict.fromkeys(("を受けて", "に伴い"), "in_response"),
    "のため": "no_tame",
    "て": "te_form",
    ADJACENT: "no_connective",
}
_REQUEST = re.compile(
    r"(?:ください|下さい|なさい|ましょう|お願い|願い(?:ます|たい)|ませんか|てほしい|て欲しい|どうぞ|てね"
    r"|よろしく|ご注意|[ご御]了承|お待ちして|(?:いただけ|頂け)(?:れば|ると))"
)
_ANNOUNCEMENT = re.compile(
    r"(?:知らせ|案内|紹介|報告|連絡|説明|伝え)(?:を?(?:し|いたし|致し)ます|申し|させて)"
)
_CONJECTURE = re.compile(
    r"(?:でしょう|だろう|であろう|かもしれ|かも知れ|はず|違い[なあ無]|かしら|かな$|(?:思わ|考えら|[み見]ら)れ)"
)
_RISK = re.compile(r"(?:場合|こと|事|可能性|恐れ|おそれ|危険性?)[がも](?:あ|有|ござ|御座).{1,4}$")
_HEARSAY = re.compile(r"(?:という|と言う|と[言い]って[いた]+|らしい|とのこと(?:な|だ|です))$")
_PAST = re.compile(r"(?:た|[んい]だ)[。．！!]*$")
_NO_CHANGE = re.compile(r"変わら|変化[はが]?な|横ばい|現状|同[じ様]|まま|前年並み")
_BRIEF = 6
_PROPERTY_ENDINGS = ("だ", "です")
_EFFECT_ENDING = 14


def cues(pair: Pair) -> set[str]:
    """The names in PRIORS that hold for a pair."""
    earlier, previous, last = last_words(pair.cause + pair.connective, len(pair.cause))
    polite = last.lemma == "ます"
    verb = previous if polite else last
    purposive = pair.family == "ため" and is_action(previous, last)
    cause, effect = pair.cause[-CONTEXT:], pair.effect[-_EFFECT_ENDING:]
    holds = {
        "any_pair": True,
        _CUE_OF_FAMILY.get(pair.family, "any_pair"): True,
        "tame_ni": pair.family == "ため" and pair.connective.endswith("に"),
        "tame_after_action": purposive,
        "tame_after_action_on_object": purposive and "を" in cause,
        "cause_is_past": last.lemma == "た",
        "cause_is_property": last.part == "形容詞" or last.lemma in _PROPERTY_ENDINGS,
        "cause_is_ability": verb.lemma == "出来る" or is_potential(verb),
        # ないために is as often "so as not to".
        "cause_is_lack": last.lemma in ("ない", "無い", "ず") and pair.connective[-1:] != "に",
        "cause_is_risk": _RISK.search(cause),
        "effect_is_past": _PAST.search(effect),
        "kara_means_after": pair.family == "から" and cause.endswith(("て", "で")),
        "cause_is_polite_verb": polite,
        "cause_is_plan": polite and is_action(earlier, previous),
        "cause_is_hearsay": _HEARSAY.search(cause),
        "effect_is_request": _REQUEST.search(effect),
        "effect_is_announcement": _ANNOUNCEMENT.search(effect),
        "effect_is_conjecture": _CONJECTURE.search(effect),
        **_cues_of_noun(pair),
        **_cues_of_outcome(pair),
    }
    return {name for name, true in holds.items() if true}


def states_a_purpose(pair: Pair) -> bool:
    """Whether a pair is so surely a purpose that it can be a negative example."""
    return pair.connective.endswith("に") and "tame_after_action" in cues(pair)


def _cues_of_noun(pair: Pair) -> dict[str, bool]:
    if pair.family not in ("のため", "により", "によって", "による"):
        return {}
    noun = head_noun(words(pair.cause, len(pair.cause) - CONTEXT, len(pair.cause)))
    if pair.family == "のため":
        return {"no_tame_after_aim": is_aim(noun)}
    return {"noun_is_agent_or_means": not brings_about(noun, pair.effect, before_noun=False)}


def _cues_of_outcome(pair: Pair) -> dict[str, object]:
    tones = tone(pair.cause), tone(pair.effect)
    return {
        "effect_is_no_change": _NO_CHANGE.search(pair.effect[-CONTEXT:]),
        "effect_is_a_change": tones[1],
        "cause_is_a_change": tones[0],
        "both_good_or_both_bad": tones[0] * tones[1] > 0,
        "one_good_one_bad": tones[0] * tones[1] < 0,
        "clause_is_brief": min(len(pair.cause), len(pair.effect)) <= _BRIEF,
    }
