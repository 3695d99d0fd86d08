"""Compares a new model with the version in use and the starter, on labels that it had not learnt.

A version that has learnt a label takes part with the marks that it got before it did so.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from annotate.models import Project
from annotate.tasks.base.training import AnyModel, ConfirmedLabels, Training
from models_app.encoders import can_score
from models_app.models import ModelVersion
from models_app.problems import gettext_noop, note
from models_app.progress import Progress
from models_app.updates.evidence import FEWEST_LABELS, Evidence, JudgedLabel, Marks
from models_app.updates.record import LabelRecord, MarkedLabel
from models_app.version_files import is_usable

TOO_FEW = gettext_noop(
    "There were too few labels to judge it: %(count)d held out, and %(needed)d are needed."
)
COUNTED = {
    "blind": gettext_noop("All of them were labelled without a proposal on screen."),
    "not_proposed": gettext_noop(
        "Those on which people saw that version's proposal were left out."
    ),
}
RIVAL_DAMAGED = gettext_noop(
    "It could not be compared, since the files of the version then in use were damaged."
)
RIVAL_KNOWS_DELETED = gettext_noop(
    "The version then in use had learnt from text that has since been deleted."
)
# Versions of earlier releases hold these notes, so the catalogues must keep them.
_STORED_NOTES = (
    gettext_noop("It could not be judged: no held-out judgment has a gist."),
    gettext_noop(
        "On %(count)d held-out judgments its F1 was %(new).3f, against %(old).3f for the version "
        "then in use."
    ),
    gettext_noop(
        "On %(count)d held-out pairs its Brier score (lower is better) was %(new).3f, against "
        "%(old).3f for the version then in use."
    ),
    gettext_noop("Labels held out to judge versions on: %(count)d."),
    gettext_noop("It went live all the same, since it builds on the starter."),
    gettext_noop("It was kept aside, since an admin chose the version in use."),
    gettext_noop("It was kept aside, since it does not build on the starter."),
)
_NAMES_A_QUERY = 500


@dataclass(frozen=True)
class VersionComparison:
    # Notes that say what was measured.
    findings: list[dict[str, Any]]
    # None with too few labels.
    evidence: Evidence | None = None
    marked: dict[str, MarkedLabel] = field(default_factory=dict)
    # Whether the starter stood in for the version in use.
    starter_alone: bool = False

    @property
    def details(self) -> dict[str, Any]:
        if not self.evidence:
            return {}
        evidence = asdict(self.evidence)
        if self.starter_alone:
            del evidence["against_in_use"]
        return {"evidence": evidence}


class Rival:
    """The version in use. One that is damaged, or knows deleted text, yields to the starter."""

    def __init__(
        self, project: Project, labels: ConfirmedLabels, ignored: Collection[str] = ()
    ) -> None:
        self.ignored = ignored
        self.project, self.labels, self.version = project, labels, project.lineage.active
        self.training = project.task.training
        self.starter = project.lineage.starter
        self.defect = "" if is_usable(self.version) else RIVAL_DAMAGED
        self.record = LabelRecord() if self.defect else record_of(self.version)
        if any_deleted(project, self.record.stamps.keys() - labels.keys()):
            self.defect = RIVAL_KNOWS_DELETED
        self.marked = {
            name: marked
            for name, marked in self.record.marked.items()
            if name in labels and labels[name].stamp == marked.stamp
        }

    def fair_names(self, names: Iterable[str]) -> list[str]:
        """Those that it can be judged on: the blind first, and then the latest."""
        fair = [name for name in names if name in self.marked or self._can_mark(name)]
        fair.sort(key=lambda name: self.labels[name].blind)
        return fair[::-1][: self.training.most_to_compare]

    def compare(
        self, marks: Mapping[str, Marks], progress: Progress, of_base: Iterable[MarkedLabel] = ()
    ) -> VersionComparison:
        """`marks` are the new model's, each from before it learnt that label."""
        names = [name for name in self.labels if name in marks and name not in self.ignored]
        unmarked = [name for name in names if name not in self.marked]
        starter = {name: one.starter for name, one in self.marked.items()}
        starter |= self._marks_of(self.starter, unmarked, progress)
        in_use = starter
        if not self.version.is_starter and not self.defect:
            in_use = {name: one.own for name, one in self.marked.items()}
            in_use |= self._marks_of(self.version, list(filter(self._can_mark, unmarked)), progress)
        marked = {
            name: MarkedLabel(self.labels[name].stamp, marks[name], starter[name])
            for name in names
            if name in starter
        }
        judged = [
            JudgedLabel(one.own, in_use[name], one.starter, *self._how_labelled(name))
            for name, one in marked.items()
            if name in in_use
        ]
        earlier = [JudgedLabel(one.own, one.own, one.starter) for one in of_base]
        evidence = Evidence.of(judged, earlier) if len(judged) >= FEWEST_LABELS else None
        findings = self._findings(evidence, len(judged))
        return VersionComparison(findings, evidence, marked, bool(self.defect))

    def _how_labelled(self, name: str) -> tuple[bool, bool]:
        return self.labels[name].blind, self.labels[name].shown == self.version.pk

    def _findings(self, evidence: Evidence | None, count: int) -> list[dict[str, Any]]:
        if self.defect:
            return [note(self.defect)]
        if not evidence:
            return [note(TOO_FEW, count=count, needed=FEWEST_LABELS)]
        found = evidence.against_in_use
        figures = {"change": found.change, "low": found.low, "high": found.high}
        finding = note(self.training.comparison_note, count=found.count, **figures)
        return (
            [finding] if evidence.counted == "all" else [finding, note(COUNTED[evidence.counted])]
        )

    def _can_mark(self, name: str) -> bool:
        return bool(self.defect) or (self._scores_here and name not in self._learnt)

    @cached_property
    def _scores_here(self) -> bool:
        return can_score(self.version)

    @cached_property
    def _learnt(self) -> set[str]:
        """What the starter knew does not count, since every version knows it alike."""
        if stamps := self.record.stamps:
            return set(stamps)
        return set(self.version.card.documents).difference(self.starter.card.documents)

    def _marks_of(
        self, version: ModelVersion, names: list[str], progress: Progress
    ) -> dict[str, Marks]:
        if not names:
            return {}
        model = self.training.model_class.load(version.path)
        return mark_labels(self.training, model, self.labels, names, progress)


def mark_labels(
    training: Training,
    model: AnyModel,
    labels: ConfirmedLabels,
    names: Iterable[str],
    progress: Progress,
) -> dict[str, Marks]:
    marks: dict[str, Marks] = {}
    for items in training.labelled_items(labels, names):
        marks.update(zip(items, training.marks(model, list(items.values()), progress), strict=True))
    return marks


def record_of(version: ModelVersion) -> LabelRecord:
    """An uploaded model's own record is of another project's labels."""
    return LabelRecord() if version.uploaded_as else LabelRecord.read(version.path)


def any_deleted(project: Project, names: Collection[str]) -> bool:
    """Whether any of these has no item any more, or is now in an evaluation set."""
    field_name, wanted = project.task.training.name_field, list(names)
    for start in range(0, len(wanted), _NAMES_A_QUERY):
        some = wanted[start : start + _NAMES_A_QUERY]
        present = project.items.filter(evaluation=None, **{f"{field_name}__in": some})
        if set(some).difference(present.values_list(field_name, flat=True)):
            return True
    return False
