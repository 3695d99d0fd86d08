"""A name to mask, and the form of a text in which names are looked for."""

import re
from dataclasses import dataclass
from typing import Literal

from models_app.gist.law.names.vocabulary import (
    ESTABLISHMENTS,
    LEGAL_FORMS,
    PREFIXES,
    TRADES,
    UNREADABLE,
)
from models_app.gist.text.folding import fold
from models_app.gist.text.private_use import MISSING_CHARACTER

MASK = "○"
NameCategory = Literal["person", "counsel", "company", "address", "identity_number"]

BUSINESS_ENDING = re.compile(f"{LEGAL_FORMS}|{ESTABLISHMENTS}")
TRADE = re.compile(f"{TRADES}|{BUSINESS_ENDING.pattern}")
_PREFIXES = re.compile(f"(?:(?:{PREFIXES})(?!{TRADE.pattern}|.?$))*")


@dataclass(frozen=True)
class Name:
    text: str
    category: NameCategory = "person"


def searchable(text: str) -> str:
    """Folded, with one sign for every character that only the courts' font has."""
    return fold(MISSING_CHARACTER.sub(UNREADABLE, text))


def brand_span(company: str) -> tuple[int, int]:
    """The part that tells a business from others: 甲乙 in 台灣甲乙汽車客運股份有限公司."""
    prefixes = _PREFIXES.match(company)
    start = prefixes.end() if prefixes else 0
    trade = TRADE.search(company, start + 2)
    return start, trade.start() if trade else len(company)
