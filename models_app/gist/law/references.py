"""參考法條: the few articles that a holding turns on, and the way that the Court lists them."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from models_app.gist.law.articles import find_articles
from models_app.gist.law.citations import Statute, StatuteCitation, citations_within
from models_app.gist.law.known_laws import known_law_ending
from models_app.gist.law.law_names import LAW_ENDING, is_foreign_law
from models_app.gist.text.dates import squeeze
from models_app.gist.text.folding import fold
from models_app.spans import Span

MOST_SUGGESTED = 6
# Log-odds that the Court lists an article which its gist cites: a logistic regression on the
# training gists, rounded.
WEIGHTS = {
    "constant": -0.3,
    "cited first": 0.8,
    "times in the gist": 0.7,
    "times in the judgment": 0.3,
    "articles in the gist": -0.4,
    "only in brackets": -1.1,
    "only in quotations": -0.4,
    "constitution": -0.5,
    "stated": 0.3,
    "only in lists": -0.2,
    "cited most": 0.4,
    "basic code": 0.8,
}
_LEAST_LOG_ODDS = -0.5
_BASIC_CODES = ("刑法", "民法", "刑事訴訟法", "民事訴訟法", "行政訴訟法")
_STATED = re.compile(".{0,8}(?:規定|定有|明定|所[稱謂定])")
_FILLER = re.compile("第?[0-9一二三四五六七八九十、至]+[款目]|[前後中]段|但書|本文|[、,;及與和至]")


@dataclass(frozen=True)
class References:
    suggested: list[Statute]
    # The rest of what the gist cites, or failing that its paragraphs, for a reviewer to add.
    others: list[Statute]
    # Articles that the gist cites without showing of which law. Their `law` is empty.
    unsure: list[Statute]


def suggest_references(
    folded: str,
    citations: Sequence[StatuteCitation],
    spans: Sequence[Span],
    paragraphs: Sequence[Span],
) -> References:
    """`spans` are the gist's, and `paragraphs` those that it is taken from, both in `folded`."""
    cited = _by_article(citations_within(citations, spans))
    named = {article: found for article, found in cited.items() if article.law}
    numbers = {replace(article, law="") for article in named}
    unsure = [article for article in cited if not article.law and article not in numbers]
    if not named:
        # A holding that cites nothing often follows the article that it explains.
        around = _by_article(citations_within(citations, paragraphs))
        nearby = [article for article in around if article.law]
        # That is only a guess, too often wrong to be the default unless the gist names the law.
        gist = "".join(folded[start:end] for start, end in spans)
        likely = [article for article in nearby if article.law in gist][:1]
        return References(likely, [one for one in nearby if one not in likely], unsure)
    log_odds = {
        article: sum(WEIGHTS[name] * value for name, value in signs.items())
        for article, signs in signs_of_articles(folded, citations, named).items()
        if not is_foreign_law(article.law)
    }
    best = sorted(log_odds, key=lambda article: -log_odds[article])[:MOST_SUGGESTED]
    chosen = best[:1] + [article for article in best if log_odds[article] > _LEAST_LOG_ODDS]
    return References(
        [article for article in named if article in chosen],
        [article for article in named if article not in chosen],
        unsure,
    )


def signs_of_articles(
    folded: str, citations: Sequence[StatuteCitation], in_gist: dict[Statute, list[StatuteCitation]]
) -> dict[Statute, dict[str, float]]:
    """For each article, the value of each sign that WEIGHTS names."""
    totals = Counter({article: len(found) for article, found in _by_article(citations).items()})
    most = max(map(len, in_gist.values()))
    signs: dict[Statute, dict[str, float]] = {}
    for article, found in in_gist.items():
        places = [(one.mention.start, one.mention.end) for one in found]
        signs[article] = {
            "constant": 1,
            "cited first": not signs,
            "times in the gist": math.log(len(found)),
            "times in the judgment": math.log(totals[article]),
            "articles in the gist": math.log(len(in_gist)),
            "only in brackets": all(_is_inside(folded, start, "()") for start, _ in places),
            "only in quotations": all(_is_inside(folded, start, "「」") for start, _ in places),
            "constitution": article.law == "憲法",
            "stated": any(_STATED.match(folded, end) for _, end in places),
            "only in lists": all("、" in folded[a - 1 : a] + folded[b : b + 1] for a, b in places),
            "cited most": len(found) == most,
            "basic code": article.law in _BASIC_CODES,
        }
    return signs


def write_references(statutes: Iterable[Statute]) -> str:
    """As the Court does: 刑法第2條、第38條第1項、第2項。刑事訴訟法第455條之12。"""
    by_law: dict[str, list[Statute]] = defaultdict(list)
    for statute in dict.fromkeys(statutes):
        by_law[statute.law].append(statute)
    written = ""
    for law, group in by_law.items():
        group.sort(key=lambda one: (one.article, one.inserted or 0, one.paragraph or 0))
        pieces = []
        for last, one in zip([None, *group], group, strict=False):
            goes_on = last and last.paragraph and replace(last, paragraph=one.paragraph) == one
            pieces.append(f"第{one.paragraph}項" if goes_on else str(replace(one, law="")))
        written += f"{law}{'、'.join(pieces)}。"
    return written


def parse_references(written: str) -> tuple[list[Statute], list[str]]:
    """The statutes in a list that a person wrote, and the entries that name no law and article."""
    statutes: list[Statute] = []
    unread: list[str] = []
    for entry in filter(None, map(str.strip, re.split("[。\n]", written))):
        # Remarks such as (修正前) are no part of a name.
        plain = re.sub(r"^參考法條:|\([^()]*\)", "", squeeze(entry))
        law, position, is_whole = "", 0, True
        for mention in find_articles(plain):
            words = _FILLER.sub("", plain[position : mention.start])
            if words and not mention.continues:
                law = _law_typed(plain[position : mention.start], law)
            if law:
                statutes += StatuteCitation(mention, law).statutes()
            position, is_whole = mention.end, is_whole and bool(law)
        if not (position and is_whole) or _FILLER.sub("", plain[position:]):
            unread.append(entry)
    return list(dict.fromkeys(statutes)), unread


def _law_typed(words: str, last: str) -> str:
    """In a list, all that follows the last separator is the name."""
    name = re.split("[、,;]", words)[-1]
    name = re.sub(f"^(?:{_FILLER.pattern})+", "", name).strip("「」")
    if name in ("同法", "同條例"):
        return last
    law, length = known_law_ending(fold(name))
    if law and name[:-length] in ("", "中華民國", "修正前", "修正後", "現行"):
        return law
    return name if re.fullmatch(f"[^第]+{LAW_ENDING}", name) else ""


def _by_article(citations: Iterable[StatuteCitation]) -> dict[Statute, list[StatuteCitation]]:
    found: dict[Statute, list[StatuteCitation]] = defaultdict(list)
    for citation in citations:
        for article in citation.mention.articles:
            found[Statute(citation.law, *article)].append(citation)
    return dict(found)


def _is_inside(folded: str, position: int, pair: str) -> bool:
    floor = max(position - 600, 0)
    return folded.rfind(pair[0], floor, position) > folded.rfind(pair[1], floor, position)
