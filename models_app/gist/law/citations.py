"""The statutes that a text cites, alike however their numbers are written."""

from collections.abc import Iterable
from dataclasses import dataclass

from models_app.gist.law.facts import find_citations
from models_app.gist.law.law_names import CODES, law_ending
from models_app.gist.text.folding import fold
from models_app.spans import Span


@dataclass(frozen=True)
class Statute:
    # Empty where the text does not say which.
    law: str
    article: int
    inserted: int | None
    paragraph: int | None

    def __str__(self) -> str:
        inserted = f"之{self.inserted}" if self.inserted else ""
        paragraph = f"第{self.paragraph}項" if self.paragraph else ""
        return f"{self.law}第{self.article}條{inserted}{paragraph}"


def cited_statutes(text: str, within: Iterable[Span] | None = None) -> list[Statute]:
    """In order, each once. The text outside `within` still tells which law 同法 is."""
    folded = fold(text)
    found = list(find_citations(folded))
    names = _names(folded, [(at, law) for at, law, _ in found])
    if within is not None:
        edges = [(len(fold(text[:start])), len(fold(text[:end]))) for start, end in within]
        found = [one for one in found if any(start <= one[0] < end for start, end in edges)]
    statutes = (Statute(names[law], first or 0, *rest) for _, law, (first, *rest) in found)
    return list(dict.fromkeys(statutes))


def _names(folded: str, mentions: list[tuple[int, str]]) -> dict[str, str]:
    """A name as it was cut from the text may have lost its start, or kept the words before it."""
    cuts = {law for _, law in mentions}
    known: dict[str, str] = {}
    for at, law in mentions:
        if law and folded.endswith(law, 0, at) and law not in CODES:
            known[law] = known.get(law) or law_ending(folded, at)

    def shortest(law: str) -> str:
        return min(
            (one for one in cuts if len(one) > 2 and law.endswith(one)), key=len, default=law
        )

    return {law: known.get(law) or ("" if law == "條例" else shortest(law)) for law in cuts}
