"""A judgment as arrays, a row for each sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from models_app.digests import fingerprint, wording_digest
from models_app.gist.examples import Example
from models_app.gist.features.cues import cue_features
from models_app.gist.features.discourse import Discourse, Speaker
from models_app.gist.features.ngrams import hash_ngrams, hash_phrases, normalized_wording
from models_app.gist.features.voices import read_voices
from models_app.gist.law.cases import FORMER_ADMINISTRATIVE_COURT, Case, read_case
from models_app.gist.precedent.citations import Citation, citations_in, quoting_sentences
from models_app.gist.text.margins import blank_numbers
from models_app.gist.text.markers import MARKER
from models_app.gist.text.parse import parse
from models_app.spans import Span, chosen


@dataclass(frozen=True, eq=False)
class ParsedDocument:
    # With its margin numbers blanked.
    text: str
    # As the text alone shows it, since that is all there is when predicting.
    category: str
    sentences: list[Span]
    wordings: list[str]
    sections: list[str]
    lengths: np.ndarray
    ngrams: sparse.csr_array
    phrases: sparse.csr_array
    cues: np.ndarray
    # Whether each sentence opens a paragraph, or a list item that runs on inside one.
    opens: np.ndarray
    # Each sentence's `Voice`, and whether it opens a passage.
    voices: np.ndarray
    turns: np.ndarray
    citations: list[Citation]

    @classmethod
    def read(cls, text: str) -> Self | None:
        """None for a text with no sentence in it."""
        layout = parse(text)
        sentences = layout.sentences
        if not sentences:
            return None
        case, text = read_case(text), blank_numbers(text)
        wordings = [normalized_wording(text[start:end]) for start, end in sentences]
        starts = {paragraph.start for paragraph in layout.paragraphs}
        opens = np.array([at in starts or bool(MARKER.match(text, at)) for at, _ in sentences])
        voices, turns = read_voices(wordings, opens)
        return cls(
            text=text,
            category=_layer_category(case),
            sentences=sentences,
            wordings=wordings,
            sections=[at.section for at in layout.paragraphs for _ in at.sentences],
            lengths=np.array([len(words) for words in wordings], dtype=float),
            ngrams=hash_ngrams(wordings),
            phrases=hash_phrases(wordings),
            cues=cue_features(text, layout.paragraphs, wordings),
            opens=opens,
            voices=voices,
            turns=turns,
            citations=citations_in(text, layout, case),
        )

    @cached_property
    def discourse(self) -> Discourse:
        return Discourse(self.wordings, self.opens)

    @cached_property
    def quoting(self) -> np.ndarray:
        """Whether each sentence repeats an earlier case."""
        return np.array(quoting_sentences(self.text, self.sentences, self.citations))

    @cached_property
    def original(self) -> np.ndarray:
        """Whether each sentence is this court's own, and no statute's or earlier case's."""
        own = self.discourse.speakers == Speaker.COURT
        return np.asarray(own & ~self.discourse.recitals & ~self.quoting)


@dataclass(frozen=True, eq=False)
class LabelledDocument:
    example: Example
    document: ParsedDocument
    digest: str
    # As its record gives it, or else as the text shows it.
    category: str
    labels: np.ndarray
    # False for the sentences that people disagree on.
    settled: np.ndarray

    @classmethod
    def read(cls, example: Example) -> Self | None:
        """None for an example that has nothing to teach."""
        document = ParsedDocument.read(example.text)
        if document is None:
            return None
        labels = np.array(chosen(example.text, document.sentences, example.spans))
        settled = ~np.array(chosen(example.text, document.sentences, example.unsettled))
        if not settled.any():
            return None
        category = example.category or document.category
        digest = wording_digest(example.text)
        return cls(example, document, digest, category, labels & settled, settled)


def _layer_category(case: Case) -> str:
    """Stored versions weigh their layers by category, and have these under "/"."""
    return "/" if case.court == FORMER_ADMINISTRATIVE_COURT or not case.form else case.category


def documents_of(data: Sequence[LabelledDocument]) -> list[ParsedDocument]:
    return [judgment.document for judgment in data]


def has_both_classes(data: Sequence[LabelledDocument]) -> bool:
    return len({label for judgment in data for label in judgment.labels[judgment.settled]}) == 2


def fingerprint_of(data: Sequence[LabelledDocument]) -> str:
    return fingerprint(
        f"{judgment.digest}={judgment.labels.tobytes().hex()}/{judgment.settled.tobytes().hex()}"
        for judgment in data
    )
