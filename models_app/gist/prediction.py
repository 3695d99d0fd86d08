"""What a gist model says of one judgment."""

from dataclasses import dataclass, field
from typing import Self

from scipy.special import expit

from models_app.gist.features.documents import ParsedDocument
from models_app.gist.reasons import reasons_for
from models_app.gist.scorers.stages import Opinion
from models_app.spans import Span


@dataclass(frozen=True)
class Prediction:
    sentences: list[Span]
    # The probability that each sentence is gist.
    scores: list[float]
    threshold: float
    # For each sentence, the members of the ensemble that are for it, and the members in all.
    votes: list[tuple[int, int]] = field(default_factory=list)
    # For each sentence, up to three codes that `reasons.explain` puts into words.
    reasons: list[list[str]] = field(default_factory=list)

    @classmethod
    def of(cls, document: ParsedDocument, opinion: Opinion, threshold: float) -> Self:
        scores = expit(opinion.log_odds).tolist()
        votes = [(count, len(opinion.votes)) for count in opinion.votes.sum(axis=0).tolist()]
        reasons = reasons_for(document.wordings, document.sections, scores, threshold)
        return cls(document.sentences, scores, threshold, votes, reasons)

    @property
    def spans(self) -> list[Span]:
        """The sentences that are proposed, if any."""
        scored = zip(self.sentences, self.scores, strict=True)
        return [sentence for sentence, score in scored if score >= self.threshold]

    @property
    def disagreement(self) -> float:
        """Over the text that any member wants: 0 if all want it, and 1 if they split evenly."""
        wanted = [
            (end - start, count / members)
            for (start, end), (count, members) in zip(self.sentences, self.votes, strict=False)
            if count
        ]
        split = sum(length * 4 * share * (1 - share) for length, share in wanted)
        return split / max(sum(length for length, _ in wanted), 1)
