"""Every name in a judgment that is masked by default."""

import re
from collections.abc import Iterator, Sequence

from models_app.gist.law.names.companies import find_companies
from models_app.gist.law.names.heading import heading_names
from models_app.gist.law.names.name import Name, searchable
from models_app.gist.law.names.people import find_people
from models_app.gist.law.names.vocabulary import HAN, UNREADABLE
from models_app.gist.text.folding import however_spaced
from models_app.gist.text.header import read_header
from models_app.gist.text.margins import blank_margins
from models_app.gist.text.paragraphs import Paragraph
from models_app.gist.text.parse import parse
from models_app.gist.text.private_use import MISSING

_NUMBER = "[0-9一二三四五六七八九十○之-]{1,8}"
_PLACE = f"[{HAN}○]"
_ADDRESS = re.compile(
    "(?:[台新][北中南東竹]|桃園|高雄|基隆|嘉義|苗栗|彰化|南投|雲林|屏東|宜蘭|花蓮|澎湖|金門|連江)[縣市]"
    f"(?:{_PLACE}{{2,3}}[鄉鎮市區])?(?:{_PLACE}{{2}}[村里])?(?:{_NUMBER}鄰)?"
    f"(?:{_PLACE}{{2,4}}?(?:[路街]|大道)|○○段)?(?P<house>(?:{_NUMBER}[段巷弄]){{0,3}}{_NUMBER}號(?:{_NUMBER}樓)?)?"
)
_IDENTITY_NUMBER = re.compile("(?<![A-Za-z0-9])[A-Z][1289][0-9]{8}(?![0-9])")


def find_names(text: str, paragraphs: Sequence[Paragraph] | None = None) -> list[Name]:
    """Those of the heading first. Judges, prosecutors and public bodies are not among them."""
    paragraphs = parse(text).paragraphs if paragraphs is None else paragraphs
    end = max((one.end for one in paragraphs if one.role == "caption"), default=0)
    text = blank_margins(text)
    # A gist above the caption speaks of 被告 and 上訴人, but names no party.
    heading = heading_names(text[read_header(text).end : end] + "\n")
    folded = searchable(text)
    companies = [searchable(one.text) for one in heading if one.category == "company"]
    people = [searchable(one.text) for one in heading if one.category != "company"]
    names: dict[str, Name] = {}
    for name in (
        *heading,
        *find_people(folded, people),
        *find_companies(folded, companies),
        *_particulars(folded),
    ):
        names.setdefault(searchable(name.text), name)
    return [Name(_as_written(name.text, text), name.category) for name in names.values()]


def _particulars(folded: str) -> Iterator[Name]:
    for found in _ADDRESS.finditer(folded):
        # A district alone is nobody's address, and the courts have masked many already.
        is_exact = found["house"] or "○" in found[0]
        if is_exact and re.search("[^○0鄉鎮市區村里鄰路街段巷弄號樓之-]", found[0][3:]):
            yield Name(found[0], "address")
    yield from (Name(found, "identity_number") for found in _IDENTITY_NUMBER.findall(folded))


def _as_written(name: str, text: str) -> str:
    """With the 臺, and the spaces between Latin words, that folding took away."""
    if ("台" in name or name.isascii()) and (found := however_spaced(name).search(text)):
        unwrapped = re.sub(r"\s*\n\s*", "", found[0])
        name = name if " " in name else (" " * name.isascii()).join(unwrapped.split())
    return name.replace(UNREADABLE, MISSING)
