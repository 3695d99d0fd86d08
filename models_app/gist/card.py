"""What a gist model's card records."""

from dataclasses import dataclass, field
from typing import Any

from models_app.core.cards import Card

KIND = "gist"


@dataclass(frozen=True, kw_only=True)
class GistCard(Card):
    STORED_NAMES = {"categories": "kinds"}
    OPTIONAL = ("seconds", "trained_on")

    kind: str = KIND
    # How many judgments this run trained on, apart from those that trained its base.
    judgments: int = 0
    # Each `Case.category` that the model or its base was trained on.
    categories: list[str]
    # The fingerprint of the model that it builds on.
    base: str | None = None
    # How many members vote on each sentence: 0 without an ensemble.
    members: int = 0
    # Where the scores come from ("dev", "cross-validation" or "hold-out"), and from how many.
    measured_by: str | None = None
    measured_on: int = 0
    # Rows of threshold, precision and recall.
    curve: list[list[float]] = field(default_factory=list)
    # The lower threshold that a project uses when it favours recall.
    recall_threshold: float
    seconds: float | None = None
    # Over a base: by each judgment's digest, the places of the sentences that were its gist.
    trained_on: dict[str, list[int]] | None = None
    # By category, for those alone that it was measured on: the number of `judgments`, where their
    # `labels` came from, and the scores. Cards of earlier releases have none.
    accuracy: dict[str, dict[str, Any]] = field(default_factory=dict)

    def accuracy_for(self, category: str) -> dict[str, Any] | None:
        """None where nothing was measured, however many such judgments trained the model."""
        if not self.accuracy and self.scores and self.categories == [category]:
            scores = {name: self.scores[name] for name in ("precision", "recall", "f1")}
            return {"judgments": self.measured_on, "labels": "given", **scores}
        return self.accuracy.get(category)
