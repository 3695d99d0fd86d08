"""Makes the whole gist from highlights, a wording and edits: for the page and the API alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from annotate.tasks.gist.wording.edits import Edits
from annotate.tasks.gist.wording.gist import Gist
from annotate.tasks.gist.wording.statutes import listed_articles, references_of_wording
from models_app.gist.law.fact_check import Flag, check_facts
from models_app.gist.law.names.masking import mask_names, typed_name
from models_app.gist.law.names.name import Name
from models_app.gist.law.references import References, write_references
from models_app.gist.text.folding import fold
from models_app.gist.wording.compose import compose_gist, judgment_names
from models_app.gist.wording.keywords import suggest_headline, suggest_keywords
from models_app.gist.wording.style import Change
from models_app.spans import Span


@dataclass(frozen=True)
class GistInput:
    """All that a person decides of a gist."""

    spans: list[Span]
    # Empty unless they wrote their own.
    wording: str = ""
    edits: Edits = field(default_factory=Edits)


@dataclass(frozen=True)
class StoredGist:
    given: GistInput
    gist: Gist

    def as_details(self) -> dict[str, Any]:
        return {"gist": self.gist.as_json(), "edits": self.given.edits.as_json()}


@dataclass(frozen=True)
class Composition(StoredGist):
    # The highlights in house style, which is the gist's text unless it has a wording of its own.
    styled: str
    changes: list[Change]
    references: References


def compose(
    text: str,
    given: GistInput,
    earlier_keywords: Iterable[str] = (),
    stored: Sequence[StoredGist] = (),
) -> Composition:
    """What was decided alike in one of `stored` stays as it is, whatever the rules now give."""
    edits, names = given.edits, names_to_mask(text, given.edits)
    styled = compose_gist(text, given.spans, edits.taken_back or (), names=names)
    if given.wording == styled.wording:
        given = replace(given, wording="")
    alike = [one for one in stored if _words_alike(one.given, given)]
    kept = min(alike, key=lambda one: one.given.edits != edits, default=None)
    wording = kept.gist.text if kept else given.wording or styled.wording
    references = styled.references
    if wording != styled.wording:
        references = references_of_wording(wording, text, given.spans, references)
    if kept and kept.given.edits == edits:
        gist = kept.gist
    else:
        gist = _complete(wording, names, references, edits, earlier_keywords, kept)
    return Composition(given, gist, styled.wording, styled.changes, references)


def names_to_mask(text: str, edits: Edits) -> tuple[Name, ...]:
    found = judgment_names(text)
    known = {name.text for name in found}
    added = [typed_name(written) for written in edits.mask or () if written not in known]
    return tuple(name for name in [*found, *added] if name.text not in (edits.unmask or ()))


def flag_wording(text: str, composition: Composition) -> list[Flag]:
    """What a person's wording says that neither the judgment nor the house style does."""
    wording = composition.given.wording
    return check_facts(wording, f"{text}\n{composition.styled}") if wording else []


def _words_alike(first: GistInput, second: GistInput) -> bool:
    return (
        first.spans == second.spans
        and first.wording == second.wording
        and first.edits.taken_back == second.edits.taken_back
    )


def _complete(
    wording: str,
    names: tuple[Name, ...],
    references: References,
    edits: Edits,
    earlier_keywords: Iterable[str],
    kept: StoredGist | None,
) -> Gist:
    """Each field is as edited, or else as it was accepted in `kept`, or else as suggested."""
    masked = mask_names(wording, names)
    statutes, keywords, headline = edits.statutes, edits.keywords, edits.headline
    if kept and statutes is None and kept.given.edits.statutes is None:
        statutes = kept.gist.statutes
    if kept and keywords is None and kept.given.edits.keywords is None:
        keywords = _keywords_left_by_masking(kept.gist, masked)
    listed = references.suggested if statutes is None else listed_articles(statutes)
    if statutes is None:
        statutes = write_references(listed)
    if keywords is None:
        keywords = tuple(suggest_keywords(masked, earlier_keywords))
    if kept and headline is None and kept.given.edits.headline is None:
        headline = _headline_if_still_true(kept.gist, statutes, keywords)
    if headline is None:
        headline = suggest_headline(masked, keywords, listed)
    return Gist(wording, statutes, keywords, headline, names)


def _keywords_left_by_masking(kept: Gist, masked: str) -> tuple[str, ...]:
    """A keyword that turns out to be part of a name would give that name away."""
    before, now = fold(mask_names(kept.text, kept.names)), fold(masked)
    return tuple(one for one in kept.keywords if fold(one) in now or fold(one) not in before)


def _headline_if_still_true(kept: Gist, statutes: str, keywords: Sequence[str]) -> str | None:
    """None if it names a keyword or an article that has been taken out."""
    before = {*kept.keywords, *map(str, listed_articles(kept.statutes))}
    removed = before - {*keywords, *map(str, listed_articles(statutes))}
    return None if any(one in kept.headline for one in removed) else kept.headline
