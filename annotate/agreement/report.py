"""A summary as the `agreement` command writes it, for people or for programs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from annotate.agreement.coefficients import SKEWED_SHARE, Summary
from annotate.agreement.estimates import Estimate

TITLES = {
    "observed": "Observed agreement",
    "cohen": "Cohen's kappa",
    "fleiss": "Fleiss' kappa",
    "alpha": "Krippendorff's alpha",
    "ac1": "Gwet's AC1",
}
SKEW_NOTE = (
    f"One label makes up {SKEWED_SHARE:.0%} or more of the answers. With such skew kappa can be "
    "low\nalthough people nearly always agree, so read AC1 beside it."
)
SINGLE_LABELS = "Items with one label, counted in Fleiss' kappa and AC1"
LISTED = 20


@dataclass(frozen=True)
class Counts:
    """What was read, by name, so that a misspelt label or person shows."""

    annotators: Mapping[str, int]
    labels: Mapping[str, int]
    missing: Mapping[str, int]
    clustered: bool
    # Items with one label that count in Fleiss' kappa and AC1.
    single_labels: int = 0


def as_json(summary: Summary, counts: Counts) -> dict[str, Any]:
    estimates: dict[str, Estimate] = {name: getattr(summary, name) for name in TITLES}
    return {
        "items": summary.items,
        "single_labels": counts.single_labels,
        "observed": _rounded(summary.observed.value),
        "observed_interval": _interval(summary.observed),
        **{name: _interval(found) for name, found in estimates.items() if name != "observed"},
        "reasons": {name: found.reason for name, found in estimates.items() if found.reason},
        "skewed": summary.skewed,
        "clusters": summary.observed.items if counts.clustered else None,
        "annotators": dict(sorted(counts.annotators.items())),
        "labels": dict(sorted(counts.labels.items())),
        "missing": dict(sorted(counts.missing.items())),
    }


def as_text(summary: Summary, counts: Counts) -> str:
    clusters = f", in {summary.observed.items:,} clusters" if counts.clustered else ""
    lines = [
        f"Shared items: {summary.items:,}{clusters}",
        *([f"{SINGLE_LABELS}: {counts.single_labels:,}"] if counts.single_labels else []),
        f"Annotators: {_listed(counts.annotators)}",
        f"Labels: {_listed(counts.labels)}",
        f"Missing: {_listed(counts.missing)}",
        "",
        *statistic_lines(summary),
    ]
    return "\n".join(lines)


def statistic_lines(summary: Summary) -> list[str]:
    lines = [
        f"{'':<21}{'Value':>6}  95% interval",
        *(f"{title:<21}{_spelt(getattr(summary, name))}" for name, title in TITLES.items()),
    ]
    return [*lines, "", SKEW_NOTE] if summary.skewed else lines


def _interval(estimate: Estimate) -> dict[str, float | None] | None:
    if estimate.value is None:
        return None
    return {name: _rounded(getattr(estimate, name)) for name in ("value", "low", "high")}


def _rounded(figure: float | None) -> float | None:
    """A kappa of 0.4 should pass a script's test for 0.4, and not be 0.3999999999999999."""
    return None if figure is None else round(figure, 12) + 0.0


def _spelt(estimate: Estimate) -> str:
    if estimate.value is None:
        return f" undefined: {estimate.reason}"
    if estimate.low is None:
        return f"{estimate.value:z6.3f}  {estimate.reason}"
    return f"{estimate.value:z6.3f}  {estimate.low:z.3f} to {estimate.high:z.3f}"


def _listed(counts: Mapping[str, int]) -> str:
    ordered = sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))
    named = [f"{name or 'empty'} ({count:,})" for name, count in ordered[:LISTED]]
    if len(ordered) > LISTED:
        named.append(f"and {len(ordered) - LISTED:,} more")
    return ", ".join(named) or "none"
