"""The statutes that a text cites, alike however their numbers are written."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from models_app.gist.law.articles import PARTS, Article, ArticleMention, find_articles
from models_app.gist.law.known_laws import KNOWN_LAW, known_law_ending
from models_app.gist.law.law_names import (
    ANY,
    ENFORCEMENT,
    LAW_ENDING,
    abbreviates,
    is_known_law,
    last_words,
    law_named,
)
from models_app.gist.text.folding import fold, folded_spans

_REACH = 80
_NAME_END = re.compile(rf"{LAW_ENDING}(?P<after>[」』》〉]?(?:\([^()]{{1,40}}\))?[之的]?)$")
_POINTER = "(?:同|該|此|上開|前開|上揭|前揭|首揭|上述|前述)"
_BACK = re.compile(f"{_POINTER}(?:修正[前後]之?)?(?P<ending>辦?{LAW_ENDING})$")
_UNNAMED = re.compile(
    f"(?:(?<![基日資成])本|新|舊|原|系爭|修正[前後]?之?|現行|行為時)辦?{LAW_ENDING}$"
)
_DEFINITION = re.compile(
    rf"(?<=[法例則準點程約文項」』》〉])\((?:[^()]{{0,40}}[,;])?以?下[均簡]?稱為?:?「?"
    rf"(?P<short>[^(),;「」]{{0,16}}{LAW_ENDING})」?[),;]"
)
# Between a law's name and its article, as in 民法於同日增訂第1條.
_OF_THAT_LAW = re.compile(
    "[^。;第]{0,24}(?:增訂|增列|新增|修正|刪除|其|[並另亦乃即]於)|於|有|.{0,6}依[該同]法.{0,8}:"
)
_JOINED = re.compile(
    rf"(?:{PARTS}|第[^第項]{{1,6}}項|\([^()]{{0,30}}\)|之?規定:?|「」。?|之[^,。;第]{{1,20}}?罪(?=[、及與或])"
    "|等|以及|[並另]於|準用|修正[前後]之?|[、,;及與或暨至和])*+"
)
_NO_LAW = re.compile(
    "(?:契約|合約|約定|協議|章程|規約|條款|規章|須知|規範|草案|保單|租約|[書約])[」』]?(?:\\([^()]*\\))?之?$"
)
_QUOTATION = re.compile("「[^「」]{0,600}」")
_LONGEST_GAP = 640
_ASIDE = re.compile(rf"{_QUOTATION.pattern}|\([^()]{{0,200}}\)")


@dataclass(frozen=True)
class Statute:
    # Empty where it is unsure which law is meant.
    law: str
    article: int
    inserted: int | None = None
    paragraph: int | None = None

    def __str__(self) -> str:
        inserted = f"之{self.inserted}" if self.inserted else ""
        paragraph = f"第{self.paragraph}項" if self.paragraph else ""
        return f"{self.law}第{self.article}條{inserted}{paragraph}"


@dataclass(frozen=True)
class StatuteCitation:
    mention: ArticleMention
    # ANY where the text leaves it unsure.
    law: str
    # The short name by which the text calls the law here, if it uses one.
    short_name: str = ""

    def statutes(self) -> Iterator[Statute]:
        *others, last = self.mention.articles
        yield from (Statute(self.law, *article) for article in others)
        yield from (Statute(self.law, *last, one) for one in self.mention.paragraphs or [None])


def cited_statutes(
    text: str, within: Iterable[Sequence[int]] | None = None, *, short_names: bool = False
) -> list[Statute]:
    """In order, each once. The text outside `within` still tells which law 同法 is.

    With `short_names`, one that is cited by a short name is listed under that name too.
    """
    citations = read_citations(fold(text))
    if within is not None:
        citations = citations_within(citations, folded_spans(text, within))
    if short_names:
        citations += [replace(one, law=one.short_name) for one in citations if one.short_name]
    return list(dict.fromkeys(statute for one in citations for statute in one.statutes()))


def citations_within(
    citations: Iterable[StatuteCitation], spans: Sequence[Sequence[int]]
) -> list[StatuteCitation]:
    return [one for one in citations if any(a <= one.mention.start < b for a, b in spans)]


def read_citations(folded: str) -> list[StatuteCitation]:
    mentions = list(find_articles(folded))
    return _CitationReader(folded, mentions).read() if mentions else []


class _CitationReader:
    """First reads the laws that the text names, then the citations that lean on those."""

    def __init__(self, folded: str, mentions: list[ArticleMention]) -> None:
        self.text, self.mentions = folded, mentions
        self.asides = [aside.span() for aside in _ASIDE.finditer(folded)]
        self.short_names: dict[str, str] = {}
        for found in _DEFINITION.finditer(folded):
            if law := law_named(self._words_before(found.start())):
                self.short_names[found["short"]] = law
        self.words = {one: self._words_before(one.start) for one in mentions if not one.continues}
        cut = {words: self._named(words) for words in set(self.words.values()) if words}
        self.spoken_of = self._spoken_of()
        self.laws = {*cut.values(), *self.short_names.values()} - {ANY}
        self.laws.update(law for _, law in self.spoken_of)
        self.named = {words: self._in_full(words, law) for words, law in cut.items()}
        # The laws under which the text cites each article by name.
        self.attested: dict[Article, set[str]] = defaultdict(set)
        for mention, words in self.words.items():
            if law := self.named.get(words, ""):
                for number, inserted in mention.articles:
                    self.attested[number, inserted].add(law)
        # Each place so far that named a law, whether or not the name could be read.
        self.earlier: list[tuple[int, str]] = []

    def read(self) -> list[StatuteCitation]:
        citations: list[StatuteCitation] = []
        pending = self.spoken_of[::-1]
        for mention in self.mentions:
            while pending and pending[-1][0] < mention.start:
                self.earlier.append(pending.pop())
            last = citations[-1] if citations else None
            if words := self.words.get(mention):
                citations.append(self._after_a_name(mention, words, last))
            elif last and (mention.continues or self._is_joined(last.mention, mention)):
                citations.append(replace(last, mention=mention))
            else:
                citations.append(StatuteCitation(mention, self._bare(mention, last)))
        return citations

    def _spoken_of(self) -> list[tuple[int, str]]:
        """Laws that are named with no article. 憲法 is, in passing, by any holding on rights."""
        ends = {found.end() for found in KNOWN_LAW.finditer(self.text) if found[0] != "憲法"}
        for short in filter(lambda one: len(one) > 2, self.short_names):
            ends.update(found.end() for found in re.finditer(re.escape(short), self.text))
        ends -= {mention.start for mention in self.mentions}
        named = ((end, self._named(self._words_before(end))) for end in sorted(ends))
        return [(end, law) for end, law in named if law and self.text[end : end + 2] != "施行"]

    def _words_before(self, position: int) -> str:
        """The words up to the end of a law's name, if one ends there."""
        before = self.text[max(position - _REACH, 0) : position]
        found = _NAME_END.search(before, max(len(before) - 50, 0))
        return before[: found.start("after")] if found else ""

    def _named(self, words: str) -> str:
        known, length = known_law_ending(words)
        for short in sorted(self.short_names, key=len, reverse=True):
            if words.endswith(short) and len(short) >= length and short != known:
                return self.short_names[short]
        stem = ENFORCEMENT.sub("", words)
        if stem != words and stem.endswith(tuple(self.short_names)):
            return self._named(stem) + words[len(stem) :]
        if not known and (_BACK.search(stem) or _UNNAMED.search(stem)):
            return ANY
        return law_named(words)

    def _in_full(self, words: str, law: str) -> str:
        """A name that is not known may be another that the text has, shortened or with more."""
        if is_known_law(law) or _BACK.search(words) or _UNNAMED.search(words):
            return law
        if endings := [one for one in self.laws if words.endswith(one) and not is_known_law(one)]:
            law = min(endings, key=len)
        short = law or re.sub(f"^{_POINTER}", "", last_words(words))
        longer = [one for one in self.laws if one != short and abbreviates(short, one)]
        # A longer name that ends in this one may only have kept a word of its sentence.
        longer = [one for one in longer if not law or is_known_law(one) or not one.endswith(law)]
        return longer[0] if len(longer) == 1 and len(short) > 2 else law

    def _after_a_name(
        self, mention: ArticleMention, words: str, last: StatuteCitation | None
    ) -> StatuteCitation:
        law, stem = self.named[words], ENFORCEMENT.sub("", words)
        if not law and (back := _BACK.search(stem)):
            law = self._pointed_back(mention, back["ending"], words[len(stem) :])
            return StatuteCitation(mention, law)
        if not law and _UNNAMED.search(words):
            return StatuteCitation(mention, self._bare(mention, last))
        self.earlier.append((mention.start, law))
        written = next((one for one in self.short_names if words.endswith(one)), last_words(words))
        is_short = law and written != law and abbreviates(written, law) and len(written) > 2
        return StatuteCitation(mention, law, written if is_short else "")

    def _pointed_back(self, mention: ArticleMention, ending: str, suffix: str) -> str:
        """同法 is the law last named, leaving aside quotations and brackets that have closed."""
        fitting = [
            (at, ENFORCEMENT.sub("", law) if suffix else law)
            for at, law in self.earlier[-30:]
            if not law or (law.endswith(ending) and law.endswith("辦法") == (ending == "辦法"))
        ]
        here = self._aside_at(mention.start)
        in_view = [law for at, law in fitting if self._aside_at(at) in (None, here)]
        law = (in_view or [law for _, law in fitting] or [ANY])[-1]
        if suffix:
            return law and law + suffix
        attested = self.attested.get(mention.articles[0])
        if not attested or law in attested:
            return law
        # The text cites this very article under another law, so the pointer may be loose.
        others = attested & {law for _, law in fitting}
        return others.pop() if len(others) == 1 else law

    def _is_joined(self, last: ArticleMention, mention: ArticleMention) -> bool:
        if mention.start - last.end > _LONGEST_GAP:
            return False
        gap = _QUOTATION.sub("「」", self.text[last.end : mention.start])
        return len(gap) < 40 and bool(_JOINED.fullmatch(gap))

    def _bare(self, mention: ArticleMention, last: StatuteCitation | None) -> str:
        if _NO_LAW.search(self.text[max(mention.start - 30, 0) : mention.start]):
            return ANY
        aside = self._aside_at(mention.start)
        # A provision that is quoted refers to other articles of its own law.
        if last and aside and self.text[aside[0]] == "「" and aside[0] - last.mention.end < 12:
            return last.law
        laws = self.attested.get(mention.articles[0], set())
        if not laws and self.earlier:
            end, law = self.earlier[-1]
            if _OF_THAT_LAW.fullmatch(self.text, end, mention.start):
                return law
        return next(iter(laws)) if len(laws) == 1 else ANY

    def _aside_at(self, position: int) -> tuple[int, int] | None:
        index = bisect_right(self.asides, position, key=lambda aside: aside[0]) - 1
        return self.asides[index] if index >= 0 and position < self.asides[index][1] else None
