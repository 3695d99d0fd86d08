"""All that is suggested for a gist once its sentences are chosen."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from models_app.gist.law.citations import StatuteCitation, read_citations
from models_app.gist.law.names.finding import find_names
from models_app.gist.law.names.masking import NameMention, find_mentions, mask_mentions
from models_app.gist.law.names.name import Name
from models_app.gist.law.references import References, suggest_references
from models_app.gist.text.folding import fold, folded_spans
from models_app.gist.text.margins import blank_margins
from models_app.gist.text.paragraphs import Paragraph
from models_app.gist.text.parse import parse
from models_app.gist.wording.holdings import arrange_paragraphs
from models_app.gist.wording.keywords import suggest_headline, suggest_keywords
from models_app.gist.wording.style import Change, apply_house_style
from models_app.problems import Problem, gettext_noop
from models_app.spans import tidy

# Enough for the judgments that a team has open at once.
JUDGMENTS_REMEMBERED = 32


@dataclass(frozen=True)
class ComposedGist:
    # In house style, with a line for each paragraph, and not yet masked.
    wording: str
    masked_wording: str
    changes: list[Change]
    # Where `wording` has a name, in order.
    mentions: list[NameMention]
    references: References
    # Both are drawn from the masked wording.
    keywords: list[str]
    headline: str

    @property
    def names(self) -> list[Name]:
        return list(dict.fromkeys(mention.name for mention in self.mentions))


@dataclass(frozen=True)
class _ReadJudgment:
    # With its margin numbers and page footers blanked.
    text: str
    paragraphs: list[Paragraph]
    folded: str
    citations: list[StatuteCitation]
    names: tuple[Name, ...]


def compose_gist(
    text: str,
    spans: Iterable[Sequence[int]],
    taken_back: Collection[str] = (),
    earlier_keywords: Iterable[str] = (),
    names: Iterable[Name] | None = None,
) -> ComposedGist:
    """`taken_back` holds keys of changes. `names` are masked in place of the judgment's own."""
    spans = list(spans)
    if not all(0 <= start <= end <= len(text) for start, end in spans):
        raise Problem(gettext_noop("A highlight lies outside the judgment's text."))
    judgment = _read_judgment(text)
    text = judgment.text
    paragraphs = arrange_paragraphs(text, judgment.paragraphs, spans)
    wording, changes = apply_house_style(text, paragraphs, taken_back)
    mentions = find_mentions(wording, judgment.names if names is None else names)
    masked = mask_mentions(wording, mentions)
    chosen = tidy(text, spans)
    sources = [(one.source.start, one.source.end) for one in paragraphs]
    moved = folded_spans(text, [*chosen, *sources])
    references = suggest_references(
        judgment.folded, judgment.citations, moved[: len(chosen)], moved[len(chosen) :]
    )
    keywords = suggest_keywords(masked, earlier_keywords)
    headline = suggest_headline(masked, keywords, references.suggested)
    return ComposedGist(wording, masked, changes, mentions, references, keywords, headline)


def judgment_names(text: str) -> tuple[Name, ...]:
    """What `find_names` gives, without reading a judgment twice."""
    return _read_judgment(text).names


@lru_cache(maxsize=JUDGMENTS_REMEMBERED)
def _read_judgment(text: str) -> _ReadJudgment:
    # The paragraphs and sentences are those that people click, footers and all.
    paragraphs = parse(text).paragraphs
    text = blank_margins(text)
    folded = fold(text)
    names = tuple(find_names(text, paragraphs))
    return _ReadJudgment(text, paragraphs, folded, read_citations(folded), names)
