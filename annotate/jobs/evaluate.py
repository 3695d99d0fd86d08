"""Scores every version, and the majority baseline, on every frozen evaluation set."""

from sklearn.metrics import accuracy_score, precision_recall_fscore_support, roc_auc_score

from annotate.agreement.means import proportion
from annotate.models import EvaluationSet, Item, Label
from models_app.causal.model import CausalModel
from models_app.gist.model import GistModel
from models_app.jobs.perform import Run
from models_app.models import ModelVersion
from models_app.problems import gettext_noop


def run(run: Run) -> None:
    project = run.job.lineage.project
    versions = [None, *project.lineage.versions.order_by("number")]
    missing = [
        (evaluation, version)
        for evaluation in project.evaluations.exclude(frozen_at=None)
        for version in versions
        if not evaluation.scores.filter(version=version).exists()
    ]
    for done, (evaluation, version) in enumerate(missing):
        run.progress(done / len(missing))
        if scores := _score(evaluation, version):
            evaluation.scores.create(version=version, scores=scores)
    count = len({version for _, version in missing if version})
    run.say(gettext_noop("Versions scored: %(count)d."), count=count)


def _score(evaluation: EvaluationSet, version: ModelVersion | None) -> dict[str, float]:
    is_gist = evaluation.project.is_gist
    settled = evaluation.items.filter(status=Item.Status.CONFIRMED)
    items = list(settled.select_related("document", "judgment" if is_gist else "pair"))
    if is_gist:
        truth = [mark for item in items for mark in item.judgment.marks(item.judgment.spans)]
    else:
        truth = [item.label == Label.CAUSAL for item in items]
    if not truth:
        return {}
    scores = {}
    if version is None:
        predicted = [2 * sum(truth) > len(truth)] * len(truth)
    elif is_gist:
        predictions = GistModel.load(version.path).predict([item.document.text for item in items])
        predicted = [
            mark
            for item, prediction in zip(items, predictions, strict=True)
            for mark in item.judgment.marks(prediction.spans)
        ]
    else:
        chances = CausalModel.load(version.path).predict([item.pair.clauses for item in items])
        predicted = [chance >= 0.5 for chance in chances]
        if len(set(truth)) == 2:
            scores["auc"] = roc_auc_score(truth, chances)
    scores["accuracy"] = accuracy_score(truth, predicted)
    scores["precision"], scores["recall"], scores["f1"], _ = precision_recall_fscore_support(
        truth, predicted, average="binary", pos_label=True, zero_division=0
    )
    if not is_gist:
        interval = proportion(round(scores["accuracy"] * len(truth)), len(truth))
        scores["accuracy_low"], scores["accuracy_high"] = interval.low, interval.high
    return {name: float(value) for name, value in scores.items()}
