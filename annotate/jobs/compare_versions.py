"""Scores a new model beside the version in use, on confirmed labels that neither learnt from."""

from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from annotate.jobs.held_out import FEWEST, unseen_by
from annotate.jobs.training_data import confirmed_judgments, confirmed_pairs, labelled
from annotate.models import Project
from models_app.causal.model import CausalModel
from models_app.core.cards import read_card
from models_app.gist.evaluation.measures import count_clauses, pooled_scores
from models_app.gist.model import GistModel
from models_app.problems import gettext_noop, note
from models_app.progress import Progress

# Scores are compared as they are shown.
DECIMALS = 3
TOO_FEW = gettext_noop(
    "There were too few labels to judge it: %(count)d held out, and %(needed)d are needed."
)
NO_GIST = gettext_noop("It could not be judged: no held-out judgment has a gist.")
ON_GISTS = gettext_noop(
    "On %(count)d held-out judgments its F1 was %(new).3f, against %(old).3f for the version then "
    "in use."
)
ON_PAIRS = gettext_noop(
    "On %(count)d held-out pairs its Brier score (lower is better) was %(new).3f, against "
    "%(old).3f for the version then in use."
)


@dataclass(frozen=True)
class VersionComparison:
    finding: dict[str, Any]
    # None where it could not be judged.
    worse: bool | None = None


def compare_versions(
    project: Project, new: Path, old: Path, progress: Progress
) -> VersionComparison:
    names = unseen_by(project, *(read_card(folder, project.kind) for folder in (new, old)))
    if len(names) < FEWEST[project.kind]:
        return VersionComparison(note(TOO_FEW, count=len(names), needed=FEWEST[project.kind]))
    return (_on_gists if project.is_gist else _on_pairs)(project, names, (new, old), progress)


def _on_gists(
    project: Project, names: list[str], folders: tuple[Path, Path], progress: Progress
) -> VersionComparison:
    judgments = list(confirmed_judgments(project).filter(wording_digest__in=names))
    texts, wanted = [one.text for one in judgments], [one.spans for one in judgments]
    if not any(wanted):
        return VersionComparison(note(NO_GIST))

    def f1(folder: Path) -> float:
        proposed = [one.spans for one in GistModel.load(folder).predict(texts, progress)]
        return round(pooled_scores(count_clauses(texts, proposed, wanted))["f1"], DECIMALS)

    new, old = map(f1, folders)
    return VersionComparison(note(ON_GISTS, count=len(texts), new=new, old=old), worse=new < old)


def _on_pairs(
    project: Project, names: list[str], folders: tuple[Path, Path], progress: Progress
) -> VersionComparison:
    """Unlike AUC, the Brier score notices a model that ranks well and proposes wrongly."""
    labels = labelled(confirmed_pairs(project).filter(likeness__in=names))

    def brier(folder: Path) -> float:
        chances = CausalModel.load(folder).predict([one.pair for one in labels], progress)
        errors = [(p - one.causal) ** 2 for p, one in zip(chances, labels, strict=True)]
        return round(fmean(errors), DECIMALS)

    new, old = map(brier, folders)
    return VersionComparison(note(ON_PAIRS, count=len(labels), new=new, old=old), worse=new > old)
