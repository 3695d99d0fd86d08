"""Scores gist models on confirmed judgments."""

from itertools import compress
from pathlib import Path
from typing import Any

from sklearn.metrics import accuracy_score

from annotate.models import Item, Project
from annotate.tasks.base.training import DECIMALS, VersionComparison
from annotate.tasks.gist.training_data import confirmed_judgments
from models_app.gist.evaluation.measures import count_clauses, measure_spans, pooled_scores
from models_app.gist.model import GistModel
from models_app.gist.prediction import Prediction
from models_app.models import ModelVersion
from models_app.problems import gettext_noop, note
from models_app.progress import Progress
from models_app.spans import Span

CUTS = [step / 20 for step in range(1, 20)]
NO_GIST = gettext_noop("It could not be judged: no held-out judgment has a gist.")
ON_GISTS = gettext_noop(
    "On %(count)d held-out judgments its F1 was %(new).3f, against %(old).3f for the version then "
    "in use."
)


def compare_on_gists(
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


def score_gists(items: list[Item], version: ModelVersion | None) -> dict[str, Any]:
    """Accuracy counts sentences; the rest are the measures of the experiments."""
    judgments = [item.judgment for item in items]
    texts, wanted = [one.text for one in judgments], [one.spans for one in judgments]
    truth = [mark for one in judgments for mark in one.marks(one.spans)]
    if not truth:
        return {}
    proposed: list[list[Span]] = [one.sentences if _commoner(truth) else [] for one in judgments]
    curve = []
    if version:
        predictions = GistModel.load(version.path).predict(texts)
        proposed = [prediction.spans for prediction in predictions]
        for cut in sorted({*CUTS, predictions[0].threshold}):
            counts = count_clauses(texts, [_from(cut, one) for one in predictions], wanted)
            right, offered, true = counts.sum(axis=0).tolist()
            if offered and true:
                curve.append([cut, right / offered, right / true])
    marks = [
        mark for one, spans in zip(judgments, proposed, strict=True) for mark in one.marks(spans)
    ]
    accuracy = float(accuracy_score(truth, marks))
    return {**measure_spans(texts, proposed, wanted), "accuracy": accuracy, "curve": curve}


def _commoner(truth: list[bool]) -> bool:
    return 2 * sum(truth) > len(truth)


def _from(cut: float, prediction: Prediction) -> list[Span]:
    return list(compress(prediction.sentences, (score >= cut for score in prediction.scores)))
