"""The numbers, dates and citations of a folded text, as values that can be compared."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from models_app.gist.law.citations import StatuteCitation, read_citations
from models_app.gist.law.law_names import ANY, same_law
from models_app.gist.text.dates import ROC_OFFSET
from models_app.gist.text.numerals import NUMBER, value_of

Key = tuple[str | int | Fraction | None, ...]

_ALIKE = {"個月": "月", "天": "日", "圓": "元", "名": "人", "位": "人", "週": "周"}
_UNIT = "個月|小時|分鐘|毫克|平方公尺|公[斤克里尺分頃]|[年月日天週周歲元圓人名位次倍項款目號%]"
_LIST = rf"(?:[、至或及與~]{NUMBER}){{0,20}}"
_FACT = re.compile(
    rf"(?P<dotted>(?<![0-9.])(?P<y>[0-9]{{2,4}})(?P<dot>[-/.])(?P<m>[0-9]{{1,2}})(?P=dot)"
    rf"(?P<d>[0-9]{{1,2}})(?![0-9]))"
    # A list marker before a date, as in 2.97年4月, is passed over.
    rf"|(?:[0-9]{{1,2}}\.)?"
    rf"(?P<date>(?P<era>中華民國|民國|西元|公元)?(?P<year>{NUMBER}|元)年(?P<month>{NUMBER}|元)個?月"
    rf"(?:(?P<day>{NUMBER})日)?)"
    rf"|(?P<yearless>(?:(?P<its_month>{NUMBER})|同)月(?P<its_day>{NUMBER})日)"
    rf"|(?P<share>(?P<whole>{NUMBER})分之(?P<part>{NUMBER}))"
    rf"|(?P<ratio>(?P<over>[0-9]{{1,3}})/(?P<under>[0-9]{{1,4}})(?![0-9]))"
    rf"|(?P<amount>(?P<values>{NUMBER}{_LIST})(?P<unit>{_UNIT})|{NUMBER})"
)
_NUMBER = re.compile(NUMBER)
_LIST_MARKER = re.compile(r"(?<=\()[0-9]{1,2}\)|(?<![^。;:])[0-9]{1,2}[.、](?![0-9])")
# 一 as "a" or "same", and numerals that are words too, as in 大陸人 or 參項.
_FIGURE_OF_SPEECH = re.compile(r"[一參陸伍拾][人名位次項目號]")
# No sentence of imprisonment is longer, so a larger count of years and months is a date.
_LONGEST_TERM = 30


@dataclass(frozen=True)
class Fact:
    start: int
    end: int
    kind: str
    keys: tuple[Key, ...]
    law: str = ANY


def stated_facts(text: str) -> list[Fact]:
    """What a gist asserts. Numerals that may be plain words or list markers are left out."""
    citations = read_citations(text)
    facts = [
        Fact(one.mention.start, one.mention.end, "citation", _article_keys(one), one.law)
        for one in citations
    ]
    for found in _matches(text, citations):
        if found.lastgroup != "amount" or _is_amount(found):
            facts.append(Fact(*found.span(found.lastgroup or 0), _kind(found), tuple(_keys(found))))
    return sorted(facts, key=lambda fact: fact.start)


class KnownFacts:
    """All that a judgment can be read to say. `fact in known` tells if it bears a fact out."""

    def __init__(self, text: str) -> None:
        self._laws: dict[Key, set[str]] = defaultdict(set)
        citations = read_citations(text)
        laws = self._add_citations(text, citations)
        year = month = None
        for found in _matches(text, citations):
            keys = list(_keys(found))
            if keys[0][0] == "date":
                # 同年 and 同月 carry on from the date before.
                _, its_year, its_month, day = keys[0]
                if _kind(found) == "date":
                    year, month = its_year or year, its_month or month
                    its_year, its_month = year, month
                keys += _parts_of_date(its_year, its_month, day)
            elif found["unit"] == "項" and (
                count := bisect_right(citations, found.start(), key=lambda one: one.mention.start)
            ):
                # A paragraph that stands alone is of the article last cited.
                article = citations[count - 1].mention.articles[-1]
                for _, paragraph in keys:
                    self._laws["article", *article, paragraph].add(laws[count - 1])
            keys += [("", value_of(number)) for number in _NUMBER.findall(found[0])]
            for key in keys:
                self._laws[key].add(ANY)

    def _add_citations(self, text: str, citations: list[StatuteCitation]) -> list[str]:
        """Returns each one's law. Where that is unsure, the law before it is let pass."""
        laws: list[str] = []
        for citation in citations:
            mention = citation.mention
            laws.append(citation.law or (laws[-1] if laws else ANY))
            keys = [*_article_keys(citation), ("article", *mention.articles[-1], None)]
            keys += [("項", paragraph) for paragraph in mention.paragraphs]
            keys += [("", value_of(n)) for n in _NUMBER.findall(text, mention.start, mention.end)]
            for key in keys:
                self._laws[key].update({laws[-1], citation.short_name or laws[-1]})
        return laws

    def __contains__(self, fact: Fact) -> bool:
        return all(
            any(same_law(fact.law, law) for law in self._laws.get(key, ())) for key in fact.keys
        )


def _matches(text: str, citations: list[StatuteCitation]) -> Iterator[re.Match[str]]:
    """The numbers and dates between the citations."""
    edges = [
        0,
        *(at for one in citations for at in (one.mention.start, one.mention.end)),
        len(text),
    ]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        yield from _FACT.finditer(text, start, end)


def _article_keys(citation: StatuteCitation) -> tuple[Key, ...]:
    return tuple(
        ("article", one.article, one.inserted, one.paragraph) for one in citation.statutes()
    )


def _keys(found: re.Match[str]) -> Iterator[Key]:
    def read(*groups: str) -> Fraction | None:
        written = next(filter(None, map(found.group, groups)), None)
        return value_of(written.replace("元", "1")) if written else None

    if found.lastgroup in ("date", "dotted", "yearless"):
        year = _roc(read("year", "y"))
        yield "date", year, read("month", "m", "its_month"), read("day", "d", "its_day")
    elif found.lastgroup in ("share", "ratio"):
        yield "share", (read("part", "over") or Fraction(0)) / (read("whole", "under") or 1)
    else:
        unit = _ALIKE.get(found["unit"], found["unit"]) or ""
        for value in map(value_of, _NUMBER.findall(found["values"] or found[0])):
            if unit == "%":
                yield "share", value / 100
            else:
                yield unit, _roc(value) if unit == "年" else value


def _kind(found: re.Match[str]) -> str:
    if found.lastgroup == "date" and not (found["era"] or found["day"]):
        return "date" if value_of(found["year"]) > _LONGEST_TERM else "number"
    kinds = {"date": "date", "dotted": "date", "yearless": "date"}
    return kinds.get(found.lastgroup or "", "number")


def _is_amount(found: re.Match[str]) -> bool:
    if found[0][0].isascii():
        return not _LIST_MARKER.match(found.string, found.start())
    if found["unit"]:
        return not _FIGURE_OF_SPEECH.fullmatch(found[0])
    return len(found[0]) > 2 or found.string.endswith("第", 0, found.start())


def _roc(year: Fraction | None) -> Fraction | None:
    return year - ROC_OFFSET if year and ROC_OFFSET < year < ROC_OFFSET + 300 else year


def _parts_of_date(*parts: str | int | Fraction | None) -> list[Key]:
    year, month, day = parts
    return [
        ("date", year, month, day),
        ("date", year, month, None),
        ("date", None, month, day),
        ("date", None, None, day),
        *zip("年月日", parts, strict=True),
    ]
