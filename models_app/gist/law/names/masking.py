"""Masks a given list of names in any text, as the Court does: 王○○, 甲○客運公司."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from models_app.gist.law.names.name import (
    BUSINESS_ENDING,
    MASK,
    TRADE,
    Name,
    brand_span,
    searchable,
)
from models_app.gist.law.names.vocabulary import DOUBLE_SURNAMES, UNREADABLE
from models_app.gist.text.folding import fold, origins
from models_app.gist.text.private_use import MISSING_CHARACTER, printable
from models_app.spans import Span

_LATIN_WORD = re.compile("[A-Za-zÀ-ɏ][A-Za-zÀ-ɏ'-]{3,}")
_COMMON_LATIN = re.compile("(?i)company|limited|corporation|international|holdings?|bank|united")
_CITY = re.compile("..[縣市]")
_ADDRESS_PART = re.compile(
    "(..+?|[0-9一二三四五六七八九十]+)(?:[鄉鎮市區村里鄰路街段巷弄號樓]|大道)"
)
_LONGEST_TRADE = 10


@dataclass(frozen=True)
class NameMention:
    # Code points in the text that was searched.
    start: int
    end: int
    name: Name
    # The characters that masking replaces, each with one ○.
    hidden: tuple[Span, ...]


def mask_names(text: str, names: Iterable[Name]) -> str:
    """Line breaks and spaces stay as they are."""
    return mask_mentions(text, find_mentions(text, names))


def mask_mentions(text: str, mentions: Iterable[NameMention]) -> str:
    pieces, position = [], 0
    for mention in mentions:
        for start, end in mention.hidden:
            pieces += [text[position:start], MASK]
            position = end
    return "".join(pieces) + text[position:]


def mask_judgment(text: str, names: Iterable[Name]) -> str:
    """A full text to print. The Court names counsel there, though not in a gist."""
    return printable(mask_names(text, [name for name in names if name.category != "counsel"]))


def typed_name(written: str) -> Name:
    """A name that a reviewer adds."""
    text = " ".join(written.split())
    return Name(text, "company" if BUSINESS_ENDING.search(text, 2) else "person")


def find_mentions(text: str, names: Iterable[Name]) -> list[NameMention]:
    """In order. Of two that overlap, the longer stands."""
    letters = _lowered(text)
    found = [(span, hidden, name) for name in names for span, hidden in _matches(name, letters)]
    places = _places(text) if found else []
    taken = bytearray(len(letters))
    mentions = []
    for (start, end), hidden, name in sorted(found, key=lambda one: one[0][0] - one[0][1]):
        is_whole = _is_whole_word(text, places[start][0], places[end - 1][1])
        if is_whole and 1 not in taken[start:end]:
            taken[start:end] = b"\1" * (end - start)
            covered = tuple(dict.fromkeys(places[start + offset] for offset in hidden))
            mentions.append(NameMention(places[start][0], places[end - 1][1], name, covered))
    return sorted(mentions, key=lambda mention: mention.start)


def _places(text: str) -> list[Span]:
    """For each character of `searchable(text)`, what it stands for in `text`."""
    places: list[Span] = []
    position = 0
    for start, end in [*(one.span() for one in MISSING_CHARACTER.finditer(text)), (len(text), 0)]:
        places += [(position + at, position + at + 1) for at in origins(text[position:start])]
        places.append((start, position := end))
    return places[:-1]


def _lowered(written: str) -> str:
    # İ is the one letter whose small form is two characters.
    return searchable(written).replace("İ", "I").lower()


def _is_whole_word(text: str, start: int, end: int) -> bool:
    """Ann is not masked in Annex."""
    edges = text[max(start - 1, 0) : start + 1], text[end - 1 : end + 1]
    return not any(len(pair) == 2 and pair.isascii() and pair.isalpha() for pair in edges)


def _matches(name: Name, letters: str) -> Iterator[tuple[Span, list[int]]]:
    """Each place, and the offsets in it to hide."""
    written = _lowered(name.text)
    is_latin = bool(re.match("[a-zà-ɏ]", written))
    if name.category == "company" and not is_latin:
        yield from _company_matches(written, letters)
        return
    forms = [written]
    if is_latin and name.category != "identity_number":
        # The reasons call John Fiction just Fiction, and a company by its first word.
        words = _LATIN_WORD.findall(name.text)[: 1 if name.category == "company" else None]
        forms += [fold(word).lower() for word in words if not _COMMON_LATIN.fullmatch(word)]
    for form in filter(None, dict.fromkeys(forms)):
        for start in _places_of(form, letters):
            yield (start, start + len(form)), _hidden(form, name, is_latin)


def _hidden(form: str, name: Name, is_latin: bool) -> list[int]:
    if name.category == "address":
        city = _CITY.match(form)
        parts = _ADDRESS_PART.finditer(form, city.end() if city else 0)
        return [at for part in parts for at in range(*part.span(1))]
    if is_latin or len(form) == 1:
        return list(range(len(form)))
    return list(range(2 if len(form) > 3 and form.startswith(DOUBLE_SURNAMES) else 1, len(form)))


def _company_matches(company: str, letters: str) -> Iterator[tuple[Span, list[int]]]:
    """Its full name, and what the reasons shorten it to: 甲乙客運公司, 甲乙公司, 甲乙客運."""
    first, last = brand_span(company)
    brand, rest = company[first:last], company[last:]
    for start in _places_of(brand[:2], letters):
        length = 0
        while length < len(brand) and letters[start + length : start + length + 1] == brand[length]:
            length += 1
        after = start + length
        ending = BUSINESS_ENDING.search(letters, after, after + _LONGEST_TRADE + 6)
        if ending and set(letters[after : ending.start()]) <= {*brand, *rest, UNREADABLE}:
            end = ending.end()
        elif length < len(brand):
            continue
        elif (trade := TRADE.match(letters, after)) and trade[0] in rest:
            end = trade.end()
        elif length > 2 or not rest:
            end = after
        else:
            # Alone, a brand of two characters may be an ordinary word, such as 正義.
            continue
        yield (start, end), list(range(length > 1, length))


def _places_of(form: str, letters: str) -> Iterator[int]:
    at = letters.find(form) if form else -1
    while at >= 0:
        yield at
        at = letters.find(form, at + 1)
