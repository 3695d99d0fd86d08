"""What the review page may say of a version's accuracy on one kind of judgment."""

import math
from typing import Any

from models_app.gist.card import GistCard
from models_app.models import ModelVersion


def shown_accuracy(version: ModelVersion, category: str) -> dict[str, Any] | None:
    """None unless its proposals were measured against whole gists of this category."""
    if version.uploaded_as:
        # Its scores come from labels that nobody here can see.
        return None
    names = "recipe", "seed", "fingerprint", "scores", "details"
    card = GistCard.from_json({name: getattr(version, name) for name in names})
    measured = card.accuracy_for(category)
    if not measured or "precision" not in measured:
        return None
    # The card has one curve, from the judgments that gave its own scores.
    has_curve = measured["judgments"] == card.measured_on and math.isclose(
        measured["precision"], card.scores.get("precision", -1), abs_tol=0.001
    )
    shown = {name: measured[name] for name in ("judgments", "labels", "precision", "recall")}
    return shown | {"curve": card.curve if has_curve else []}
