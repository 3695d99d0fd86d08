"""What `measure_verdicts` found, as estimates with intervals."""

from dataclasses import dataclass
from typing import Any

from scipy.special import expit

from annotate.agreement.classifiers import auc_estimate, class_scores
from annotate.agreement.estimates import NO_ITEMS, Estimate, undefined
from annotate.agreement.means import proportion


@dataclass(frozen=True)
class ConfidenceLevel:
    # The pairs on which the model is at least this confident.
    floor: float
    coverage: Estimate
    precision: Estimate
    accuracy: Estimate


@dataclass(frozen=True)
class Findings:
    measured: dict[str, Any]
    # For a report that does not say whether its confidence is a net's raw output.
    is_published_method: bool = False

    @property
    def counts(self) -> list[int]:
        return [self.measured["counts"][name] for name in ("tp", "fp", "fn", "tn")]

    @property
    def accuracy(self) -> Estimate:
        tp, fp, fn, tn = self.counts
        return proportion(tp + tn, tp + fp + fn + tn)

    @property
    def auc(self) -> Estimate:
        tp, fp, fn, tn = self.counts
        return auc_estimate(self.measured["auc"], tp + fn, tn + fp)

    @property
    def classes(self) -> dict[str, tuple[Estimate, Estimate, Estimate]]:
        tp, fp, fn, tn = self.counts
        return {"causal": class_scores(tp, fp, fn), "not causal": class_scores(tn, fn, fp)}

    @property
    def is_raw(self) -> bool:
        return bool(self.measured.get("raw_confidence", self.is_published_method))

    def confidence(self, stored: float) -> float:
        """The probability of the model's answer, unless it is a raw output."""
        return stored if self.is_raw else float(expit(stored))

    @property
    def levels(self) -> list[ConfidenceLevel]:
        pairs, levels = self.measured["pairs"], []
        for row in self.measured["by_confidence"]:
            covered = row.get("covered", round(row["coverage"] * pairs))
            levels.append(
                ConfidenceLevel(
                    self.confidence(row["confidence"]),
                    proportion(covered, pairs),
                    _share(row["precision"], row.get("called_causal")),
                    _share(row["accuracy"], covered),
                )
            )
        return levels


def findings_of_rounds(rounds: list[dict[str, Any]], recipe: str, part: str) -> dict[int, Findings]:
    """`part` is "validation" or "evaluation"."""
    is_published = recipe.startswith("baseline")
    return {one["round"]: Findings(one[part], is_published) for one in rounds if part in one}


def _share(value: float | None, total: int | None) -> Estimate:
    if value is None:
        return undefined(NO_ITEMS)
    # Reports that are stored without the count can have no interval.
    return proportion(round(value * total), total) if total else Estimate(value, None, None, 0)
