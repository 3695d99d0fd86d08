"""Precision and recall curves, placed in the models page's picture."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from models_app.models import ModelVersion

WIDTH, HEIGHT = 100, 80
MOST_CURVES = 4


@dataclass(frozen=True)
class Curve:
    version: ModelVersion
    points: str
    x: str
    y: str


def curves(scored: Iterable[tuple[ModelVersion | None, Mapping[str, Any]]]) -> list[Curve]:
    """Given the newest first, the newest few and the oldest."""
    drawn = [
        Curve(
            version,
            " ".join(",".join(_place(*row[1:])) for row in scores["curve"]),
            *_place(scores["precision"], scores["recall"]),
        )
        for version, scores in scored
        if version and scores.get("curve") and {"precision", "recall"} <= scores.keys()
    ]
    return drawn if len(drawn) <= MOST_CURVES else [*drawn[: MOST_CURVES - 1], drawn[-1]]


def _place(precision: float, recall: float) -> tuple[str, str]:
    return f"{WIDTH * recall:.1f}", f"{HEIGHT * (1 - precision):.1f}"
