"""What a causal model's card records."""

from dataclasses import dataclass, field
from typing import Any

from models_app.core.cards import Card

KIND = "causal"


@dataclass(frozen=True, kw_only=True)
class CausalCard(Card):
    OPTIONAL = ("kept_round", "self_made")

    kind: str = KIND
    # Each round's report, and the round whose model was kept. None ran if the text was too small.
    rounds: list[dict[str, Any]] = field(default_factory=list)
    kept_round: int | None = None
    # Why the bootstrap ended, as a `problems.note`.
    stopped: dict[str, Any] = field(default_factory=dict)
    # How many pairs were mined, and how many of people's labels trained.
    pairs: int = 0
    labelled: int = 0
    # Whether the classifier has a transformer among its members.
    neural: bool = False
    # The fingerprints of the model that it builds on, and of the pairs that labelled themselves.
    base: str | None = None
    self_made: str | None = None
