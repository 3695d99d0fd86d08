"""Where a folded text cites articles, and their numbers. Which law is meant is read elsewhere."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from models_app.gist.text.numerals import value_of

# Narrower than any number: 參 in 之一參照 is no three, and a comma is no thousands mark.
_N = "(?:[0-9]{1,4}+|[一二三四五六七八九十廿卅百千][一二三四五六七八九十百千零〇○OΟ0]{0,8}+)"
_AND = "[、至或及與暨和~]"
_LIST = f"{_N}(?:{_AND}第?{_N}){{0,20}}"
# 第349條之10日期間 and 第5條之一般規定 insert no article, while 第191條之2定有明文 does.
_INSERTED = (
    f"之(?!一(?:[般種切]|部分|定(?!有|明|之)))(?P<inserted>{_N})"
    "(?![年月日天個倍歲元]|分之|人以|親等|小時)"
)
_PARAGRAPHS = f"(?:第?(?P<paragraphs>{_LIST})項)"
_ARTICLE = re.compile(
    f"第(?P<articles>{_N}(?:[-之]{_N})?(?:{_AND}{_N}(?:[-之]{_N})?){{0,20}})條(?:{_INSERTED})?"
    f"{_PARAGRAPHS}?|(?P<same>[同該]條)(?:第(?P<its_paragraphs>{_LIST})項)"
)
PARTS = f"(?:第?{_LIST}[款目]|[前後中]段|但書|本文)"
# More of the article just cited: another paragraph, or another inserted article.
_MORE = re.compile(
    rf"{PARTS}{{0,3}}(?:{_AND}{PARTS}{{1,3}}){{0,9}}(?:{_AND}|,|以及)"
    rf"(?P<more>(?:{_INSERTED})?{_PARAGRAPHS}?)"
)
_NUMBER_OR_RANGE = re.compile(f"(?P<range>[至~]第?)?(?P<number>{_N})(?:[-之](?P<inserted>{_N}))?")
_LONGEST_RANGE = 12

# An article's number, and that of the article inserted after it: 191 and 2 for 第191條之2.
Article = tuple[int, int | None]


@dataclass(frozen=True)
class ArticleMention:
    start: int
    end: int
    articles: tuple[Article, ...]
    # Of the last of the articles.
    paragraphs: tuple[int, ...]
    # Whether it takes its article from the mention before, as 同條第2項 does.
    continues: bool = False


def find_articles(folded: str) -> Iterator[ArticleMention]:
    last: ArticleMention | None = None
    for found in _ARTICLE.finditer(folded):
        if not found["same"]:
            articles = _numbers(found["articles"])
            if found["inserted"]:
                articles[-1] = (articles[-1][0], _number(found["inserted"]))
            last = ArticleMention(*found.span(), tuple(articles), _paragraphs(found["paragraphs"]))
        elif last:
            paragraphs = _paragraphs(found["its_paragraphs"])
            last = ArticleMention(*found.span(), last.articles[-1:], paragraphs, True)
        else:
            continue
        yield last
        while (more := _MORE.match(folded, last.end)) and more["more"]:
            number, inserted = last.articles[-1]
            article = number, _number(more["inserted"]) if more["inserted"] else inserted
            paragraphs = _paragraphs(more["paragraphs"])
            last = ArticleMention(*more.span("more"), (article,), paragraphs, True)
            yield last


@lru_cache(maxsize=4096)
def _number(written: str) -> int:
    return int(written) if written.isascii() else int(value_of(written))


def _numbers(written: str) -> list[Article]:
    numbers: list[Article] = []
    for found in _NUMBER_OR_RANGE.finditer(written):
        number = _number(found["number"])
        if found["range"] and numbers and number - numbers[-1][0] <= _LONGEST_RANGE:
            numbers += [(between, None) for between in range(numbers[-1][0] + 1, number)]
        numbers.append((number, _number(found["inserted"]) if found["inserted"] else None))
    return numbers


def _paragraphs(written: str | None) -> tuple[int, ...]:
    return tuple(number for number, _ in _numbers(written or ""))
