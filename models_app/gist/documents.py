"""A judgment as arrays, a row for each sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from models_app.digests import fingerprint, wording_digest
from models_app.gist.cues import cue_features
from models_app.gist.examples import Example
from models_app.gist.markers import MARKER
from models_app.gist.metadata import read_case
from models_app.gist.ngrams import hash_ngrams, hash_phrases, wording
from models_app.gist.parse import parse
from models_app.gist.voices import read_voices
from models_app.spans import Span, chosen


@dataclass(frozen=True, eq=False)
class Document:
    text: str
    # As the text alone shows it, since that is all there is when predicting.
    kind: str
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

    @classmethod
    def read(cls, text: str) -> Self | None:
        """None for a text with no sentence in it."""
        layout = parse(text)
        sentences = layout.sentences
        if not sentences:
            return None
        wordings = [wording(text[start:end]) for start, end in sentences]
        starts = {paragraph.start for paragraph in layout.paragraphs}
        opens = np.array([at in starts or bool(MARKER.match(text, at)) for at, _ in sentences])
        voices, turns = read_voices(wordings, opens)
        return cls(
            text=text,
            kind=read_case(text).kind,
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
        )


@dataclass(frozen=True, eq=False)
class Labelled:
    example: Example
    document: Document
    digest: str
    # As its record gives it, or else as the text shows it.
    kind: str
    labels: np.ndarray
    # False for the sentences that people disagree on.
    settled: np.ndarray

    @classmethod
    def read(cls, example: Example) -> Self | None:
        """None for an example that has nothing to teach."""
        document = Document.read(example.text)
        if document is None:
            return None
        labels = np.array(chosen(example.text, document.sentences, example.spans))
        settled = ~np.array(chosen(example.text, document.sentences, example.unsettled))
        if not settled.any():
            return None
        kind = example.kind or document.kind
        digest = wording_digest(example.text)
        return cls(example, document, digest, kind, labels & settled, settled)


def documents_of(data: Sequence[Labelled]) -> list[Document]:
    return [judgment.document for judgment in data]


def shows_both_sides(data: Sequence[Labelled]) -> bool:
    return len({label for judgment in data for label in judgment.labels[judgment.settled]}) == 2


def fingerprint_of(data: Sequence[Labelled]) -> str:
    return fingerprint(
        f"{judgment.digest}={judgment.labels.tobytes().hex()}/{judgment.settled.tobytes().hex()}"
        for judgment in data
    )
