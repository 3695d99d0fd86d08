"""What a gist model says of one judgment."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Any, Self

import numpy as np
from scipy.special import expit

from models_app.gist.features.documents import ParsedDocument
from models_app.gist.precedent.citations import Citation
from models_app.gist.reasons import reasons_for
from models_app.gist.scorers import triage
from models_app.gist.scorers.alternatives import MOST_CHOICES, choose_alternatives
from models_app.gist.scorers.stages import Opinion
from models_app.spans import Span, chosen, merge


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
    # From 0 to 1, how likely the judgment is to hold something worth publishing.
    priority: float = 0.0
    citations: list[Citation] = field(default_factory=list)
    # For each sentence, whether it repeats an earlier case.
    quoting: list[bool] = field(default_factory=list)
    # What `alternatives` and `no_proposal` draw on. Those follow the threshold if it is replaced.
    other_gists: list[list[Span]] = field(default_factory=list)
    routine_reason: str = "routine"

    @classmethod
    def of(
        cls,
        document: ParsedDocument,
        opinion: Opinion,
        threshold: float,
        quoted: Sequence[Span] = (),
    ) -> Self:
        marks = np.array(chosen(document.text, document.sentences, quoted) if quoted else False)
        opinion = triage.with_quotations(opinion, marks)
        chances = expit(triage.held_back(document, opinion).log_odds)
        scores = chances.tolist()
        votes = [(count, len(opinion.votes)) for count in opinion.votes.sum(axis=0).tolist()]
        reasons = reasons_for(document.wordings, document.sections, scores, threshold)
        allowed = ~document.quoting | (opinion.priority is None)
        # The preamble and 主文 state no rule, however little else a judgment has to offer.
        allowed &= ~np.isin(document.sections, ("front", "holding"))
        unheld = opinion.log_odds + opinion.correction
        others = choose_alternatives(document, unheld, chances >= threshold, allowed)
        return cls(
            document.sentences,
            scores,
            threshold,
            votes,
            reasons,
            priority=triage.priority_of(opinion, bool(marks.any())),
            citations=document.citations,
            quoting=document.quoting.tolist(),
            other_gists=[list(compress(document.sentences, other)) for other in others],
            routine_reason=triage.routine_reason(document, expit(opinion.log_odds), threshold),
        )

    @property
    def spans(self) -> list[Span]:
        """The sentences that are proposed, if any."""
        scored = zip(self.sentences, self.scores, strict=True)
        return [sentence for sentence, score in scored if score >= self.threshold]

    @property
    def alternatives(self) -> list[list[Span]]:
        """Other gists to choose from: two at most beside a proposal, and three without one."""
        spans = self.spans
        return [other for other in self.other_gists if other != spans][: MOST_CHOICES - bool(spans)]

    @property
    def choices(self) -> list[list[Span]]:
        """The proposal, if there is one, and then the alternatives."""
        return [gist for gist in (self.spans, *self.alternatives) if gist]

    @property
    def no_proposal(self) -> str:
        """Why nothing is proposed, for `reasons.explain_no_proposal`. Empty if something is."""
        return "" if self.spans else self.routine_reason

    def suggestion_fields(self, text: str) -> dict[str, Any]:
        """What `gist_suggest` and the API give beside the proposal."""
        scored = zip(self.sentences, self.scores, strict=True)
        return {
            "sentences": [[start, end, round(score, 6)] for (start, end), score in scored],
            "priority": round(self.priority, 6),
            "no_proposal": self.no_proposal,
            "alternatives": [merge(text, gist) for gist in self.alternatives],
            "citations": [
                {"span": one.span, "case": one.case, "passage": one.passage}
                for one in self.citations
            ],
        }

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
