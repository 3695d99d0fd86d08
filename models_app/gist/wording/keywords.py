"""Keywords and a headline for a gist. Every keyword is a phrase that the gist itself has."""

import math
import re
from collections.abc import Iterable, Sequence

from models_app.gist.law.articles import find_articles
from models_app.gist.law.citations import Statute
from models_app.gist.law.known_laws import KNOWN_LAW
from models_app.gist.law.names.name import MASK
from models_app.gist.text.folding import fold
from models_app.gist.wording.legal_terms import GENERIC_TERMS, LEGAL_TERMS

MOST_KEYWORDS = 5
LONGEST_HEADLINE = 40
_DWELT_ON = 4
_WORD = "[\u3400-\u9fff]"
_DEFINED = re.compile(
    f"所[稱謂]之?(?:「({_WORD}{{2,12}})」|((?:(?![之者係乃指]){_WORD}){{2,8}})者?,?(?:[係乃]|是?指))"
)
_QUOTED = re.compile(f"「({_WORD}{{3,8}})」")
_OFFENCE_OR_PRINCIPLE = re.compile(
    f"(?<=[之,、。;「])(?:(?![之或及與其該此本各數犯有無者於為係即以應如所始採依則亦並而不未]){_WORD}){{2,8}}?"
    "(?:(?<![論定他前後輕重一二兩])罪(?![刑名責嫌數疑質行證])|原則(?!上)|主義|請求權)"
)
_NUMBER = re.compile("^（[一二三四五六七八九十]+）")
_NEXT_HOLDING = re.compile("\n(?=（[一二三四五六七八九十]+）)")
# What each source of a phrase adds to its weight. A project's own keywords keep its archive tidy.
_EARLIER, _DEFINITION, _TERM, _PATTERN, _QUOTATION = 2.5, 2.0, 1.0, 0.8, -0.3


def suggest_keywords(masked_wording: str, earlier: Iterable[str] = ()) -> list[str]:
    """The best first. None is part of another, or of a masked name."""
    # 竊盜 is a subject, but not 信託 in 信託法.
    text = KNOWN_LAW.sub("§", fold(masked_wording))
    bonuses = {one: _QUOTATION for one in _QUOTED.findall(text) if text.count(one) > 2}
    bonuses |= dict.fromkeys(_OFFENCE_OR_PRINCIPLE.findall(text), _PATTERN)
    bonuses |= {term: _TERM for term in LEGAL_TERMS if _is_subject(term, text)}
    bonuses |= dict.fromkeys(_defined_terms(text), _DEFINITION)
    whole = fold(masked_wording)
    spellings = {fold(one): one.strip() for one in earlier if MASK not in one}
    bonuses |= {one: _EARLIER for one in spellings if one and one in whole}

    def weight(phrase: str) -> float:
        earliness = 1 - whole.find(phrase) / len(whole)
        count = text.count(phrase) or 1
        return bonuses[phrase] + math.log(count) + earliness + 0.3 * min(len(phrase), 5)

    chosen: list[str] = []
    for phrase in sorted(bonuses, key=weight, reverse=True):
        if chosen and weight(phrase) < weight(chosen[0]) / 2 and phrase not in spellings:
            continue
        if not any(phrase in other or other in phrase for other in chosen):
            chosen.append(phrase)
    return [spellings.get(phrase, phrase) for phrase in chosen[:MOST_KEYWORDS]]


def suggest_headline(
    masked_wording: str, keywords: Sequence[str], statutes: Sequence[Statute]
) -> str:
    """It names the subject and states no conclusion, since a shortened one could be wrong."""
    text = fold(masked_wording)
    defined = [term for term in _defined_terms(text) if term in keywords[:2]]
    # Further down the list, only a term of art is sure to be a subject.
    candidates = [*keywords[:2], *(one for one in keywords[2:] if one in LEGAL_TERMS)]
    subjects = defined[:1] or [one for one in candidates if _can_head(one, text)]
    # All that it names comes from one holding, and its article is one that the holding cites.
    holdings = map(fold, _NEXT_HOLDING.split(masked_wording))
    holding = next((one for one in holdings if subjects and fold(subjects[0]) in one), text)
    subjects = [one for one in subjects if fold(one) in holding or fold(one) not in text]
    cited = {article[:2] for mention in find_articles(holding) for article in mention.articles}
    statutes = [one for one in statutes if (one.article, one.inserted) in cited]
    if defined:
        subject = f"「{defined[0]}」之意義"
    elif subjects:
        subject = "與".join(subjects[:2])
    elif statutes:
        return f"{statutes[0]}之適用"
    else:
        opening = re.split("[，。；：\n]", _NUMBER.sub("", masked_wording))[0]
        is_long = len(opening) > LONGEST_HEADLINE
        return opening[: LONGEST_HEADLINE - 1] + "…" if is_long else opening
    with_statute = f"{subject}（{statutes[0]}）" if statutes else subject
    return with_statute if len(with_statute) <= LONGEST_HEADLINE else subject


def _can_head(keyword: str, text: str) -> bool:
    """A word that any judgment might use is the subject only of a gist that dwells on it."""
    if keyword not in GENERIC_TERMS:
        return True
    return keyword in LEGAL_TERMS and text.count(keyword) >= _DWELT_ON and keyword in text[:40]


def _is_subject(term: str, text: str) -> bool:
    """Two characters also meet by chance, as 定金 does in 一定金額."""
    if len(term) > 2:
        return term in text
    return text.count(term) - sum(text.count(lead + term) for lead in "一特規約法所") > 1


def _defined_terms(folded: str) -> list[str]:
    return [quoted or plain for quoted, plain in _DEFINED.findall(folded)]
