"""The statutes that a text cites, alike however their numbers are written."""

from collections.abc import Iterable
from dataclasses import dataclass

from models_app.gist.factcheck.facts import citations
from models_app.gist.factcheck.folding import fold
from models_app.spans import Span

ABBREVIATIONS = {
    "刑訴法": "刑事訴訟法",
    "民訴法": "民事訴訟法",
    "行訴法": "行政訴訟法",
    "勞基法": "勞動基準法",
    "證交法": "證券交易法",
    "消保法": "消費者保護法",
    "國賠法": "國家賠償法",
    "毒品條例": "毒品危害防制條例",
    "槍砲條例": "槍砲彈藥刀械管制條例",
}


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
        return f"{self.law.replace('台灣', '臺灣')}第{self.article}條{inserted}{paragraph}"


def cited(text: str, within: Iterable[Span] | None = None) -> list[Statute]:
    """In order, each once. The text outside `within` still tells which law 同法 is."""
    spans = [(0, len(text))] if within is None else within
    folded = [(len(fold(text[:start])), len(fold(text[:end]))) for start, end in spans]
    found = (
        Statute(ABBREVIATIONS.get(law, law), article or 0, inserted, paragraph)
        for at, law, (article, inserted, paragraph) in citations(fold(text))
        if any(start <= at < end for start, end in folded)
    )
    return list(dict.fromkeys(found))
