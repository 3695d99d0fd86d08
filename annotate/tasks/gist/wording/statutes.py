"""The statutes of a gist whose wording is not simply its highlights."""

from dataclasses import replace

from models_app.gist.law.citations import Statute, cited_statutes
from models_app.gist.law.law_names import is_known_law
from models_app.gist.law.references import (
    MOST_SUGGESTED,
    References,
    parse_references,
    write_references,
)
from models_app.gist.text.folding import fold
from models_app.gist.text.margins import blank_margins
from models_app.spans import Span


def statutes_in_wording(
    wording: str, text: str, spans: list[Span], *, short_names: bool = False
) -> list[Statute]:
    """The judgment tells which law an article is of, where the wording alone does not."""
    highlighted = cited_statutes(blank_margins(text), spans, short_names=short_names)
    folded = fold(wording)
    found: list[Statute] = []
    for statute in cited_statutes(wording, short_names=short_names):
        laws = [one.law for one in highlighted if _number(one) == _number(statute)]
        # A gist that leaves sentences out can part 同法, or a short name, from its law.
        is_named = is_known_law(statute.law) and str(replace(statute, paragraph=None)) in folded
        if is_named or statute.law in laws or not laws:
            found.append(statute)
        else:
            found += [replace(statute, law=law) for law in laws]
    return list(dict.fromkeys(found))


def references_of_wording(
    wording: str, text: str, spans: list[Span], of_highlights: References
) -> References:
    """An article that the wording drops is not suggested, and one that it adds is."""
    cited = _articles(statutes_in_wording(wording, text, spans))
    highlighted = _articles(cited_statutes(blank_margins(text), spans))
    named = [one for one in cited if one.law]
    suggested = [
        one for one in named if one in of_highlights.suggested or one not in highlighted
    ] or named[:1]
    if not named:
        suggested = [one for one in of_highlights.suggested if one not in highlighted]
    suggested = suggested[:MOST_SUGGESTED]
    numbers = set(map(_number, named))
    return References(
        suggested,
        [one for one in named if one not in suggested],
        [one for one in cited if _number(one) not in numbers],
    )


def add_statute(written: str, statute: Statute) -> str:
    """Among those of its law, unless writing the list again would lose something that was typed."""
    listed, _ = parse_references(written)
    if write_references(listed) == written:
        return write_references([*listed, statute])
    return f"{written.rstrip('。')}。{statute}。"


def listed_articles(written: str) -> list[Statute]:
    return _articles(parse_references(written)[0])


def _articles(statutes: list[Statute]) -> list[Statute]:
    return list(dict.fromkeys(replace(one, paragraph=None) for one in statutes))


def _number(statute: Statute) -> tuple[int, int | None]:
    return statute.article, statute.inserted
