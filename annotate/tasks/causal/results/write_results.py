"""Writes the ZIP of results for a paper, in English."""

from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils import translation

from annotate.formats.charts import Chart, Series, evenly
from annotate.formats.paper_tables import PaperTable, latex_document, latex_text
from annotate.formats.spreadsheet import csv_lines
from annotate.models import EvaluationSet, Membership
from annotate.tasks.causal.models import BootstrapRun
from annotate.tasks.causal.results import method, tables
from annotate.tasks.causal.results.figures import confidence_chart, run_charts
from annotate.tasks.causal.results.findings import findings_of_rounds
from annotate.tasks.causal.results.scored_set import (
    ScoredModel,
    scored_rounds,
    set_of_run,
    settled_pairs,
)
from models_app.causal.model import CausalModel
from models_app.encoders import can_score
from models_app.jobs.perform import Run
from models_app.models import ModelVersion
from models_app.problems import Problem, gettext_noop
from models_app.progress import part
from models_app.version_files import is_usable

LEFT_OUT = gettext_noop(
    "Versions left out, because their files or encoders are not at hand: %(numbers)s."
)
NO_PAIRS = gettext_noop("The set has no pair that is settled as causal or not causal.")


@dataclass
class Results:
    sentences: list[str] = field(default_factory=list)
    tables: list[PaperTable] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    predictions: str = ""


def write_results(work: Run, admin: Membership, path: Path) -> None:
    asked, project, results = work.job.arguments, admin.project, Results()
    run = project.runs.filter(number=asked["bootstrap"]).first()
    named = project.evaluations.filter(number=asked["evaluation_set"])
    evaluation = set_of_run(admin, run) if run else named.first()
    with translation.override("en"):
        if run:
            _add_run(results, run)
        if evaluation:
            _add_set(results, work, admin, evaluation, run)
    if not results.tables:
        raise Problem(NO_PAIRS)
    results.sentences += [method.INTERVALS, *[method.TESTS] * bool(results.predictions)]
    _pack(results, path)


def _add_run(results: Results, run: BootstrapRun) -> None:
    results.sentences += method.describe_run(run)
    results.charts += run_charts(run)
    results.tables.append(tables.rounds_table(run))
    places = {"validation": "the validation split", "evaluation": "the evaluation set"}
    for name, where in places.items():
        found = findings_of_rounds(run.rounds, run.recipe, name)
        by_name = {f"Round {number}": one for number, one in found.items()}
        results.tables += tables.score_tables(f"rounds-{name}", where, by_name) if found else []


def _add_set(
    results: Results,
    work: Run,
    admin: Membership,
    evaluation: EvaluationSet,
    run: BootstrapRun | None,
) -> None:
    if not (pairs := settled_pairs(admin, evaluation)):
        return
    versions, left_out = _score_versions(work, admin, pairs)
    rounds = scored_rounds(run, pairs) if run else []
    models = [*rounds, *versions.values()]
    results.sentences += method.describe_set(evaluation, pairs)
    results.sentences += method.describe_versions(list(versions), left_out)
    results.predictions = "".join(csv_lines(tables.prediction_rows(pairs, models)))
    found = {model.name: model.findings(pairs) for model in versions.values()}
    results.tables += [
        tables.labels_table(pairs),
        tables.annotators_table(pairs),
        *tables.score_tables("versions", f"evaluation set {evaluation.number}", found),
        tables.connectives_table(pairs, models),
        tables.tests_table(pairs, [rounds, list(versions.values())]),
        tables.reasons_table(pairs, models),
    ]
    if not versions:
        return
    chosen = run.version if run and run.version else admin.project.lineage.active
    first, *_, last = [*versions.values()] * 2
    featured = versions.get(chosen, last)
    results.tables.append(tables.examples_table(pairs, featured))
    ticks = evenly([str(one.number) for one in versions])
    points = [(tick[0], one.accuracy) for tick, one in zip(ticks, found.values(), strict=True)]
    series = [Series(f"Evaluation set {evaluation.number}", points)]
    compared = {one.name: one for one in (first, featured)}
    results.charts += [
        Chart("version-accuracy", "Accuracy by version", "Version", ticks, series),
        confidence_chart(
            "version-confidence", "Precision by confidence", {one: found[one] for one in compared}
        ),
        _connectives_chart(pairs, list(compared.values())),
    ]


def _score_versions(
    work: Run, admin: Membership, pairs: tables.Pairs
) -> tuple[dict[ModelVersion, ScoredModel], list[int]]:
    """Also gives the numbers of the versions that cannot be scored here."""
    versions = list(admin.project.lineage.versions.order_by("number"))
    scored, left_out = {}, []
    for done, version in enumerate(versions):
        if version.pruned or not (is_usable(version) and can_score(version)):
            left_out.append(version.number)
            continue
        progress = part(work.progress, done / len(versions), (done + 1) / len(versions))
        progress(0)
        classifier = CausalModel.load(version.path).classifier
        found = classifier.verdicts([one.clauses for one in pairs], progress)
        scored[version] = ScoredModel(f"Version {version.number}", found.log_odds, found.confidence)
    if left_out:
        work.say(LEFT_OUT, numbers=", ".join(map(str, left_out)))
    return scored, left_out


def _connectives_chart(pairs: tables.Pairs, models: list[ScoredModel]) -> Chart:
    families = tables.families_of(pairs)
    ticks = evenly([tables.ROMANISED.get(name, name) or "none" for name in families])
    places = [(tick[0], name) for tick, name in zip(ticks, families, strict=True)]
    series = [
        Series(model.name, [(at, model.findings(pairs, name).accuracy) for at, name in places])
        for model in models
    ]
    title = "Accuracy by connective"
    return Chart("connectives", title, "Connective", ticks, series, is_joined=False)


def _pack(results: Results, path: Path) -> None:
    filled, paragraph = [one for one in results.tables if one.rows], " ".join(results.sentences)
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.writestr("results.tex", latex_document("method", filled))
        archive.writestr("method.txt", paragraph + "\n")
        archive.writestr("method.tex", latex_text(paragraph) + "\n")
        if results.predictions:
            archive.writestr("predictions.csv", results.predictions)
        for table in filled:
            archive.writestr(f"tables/{table.name}.csv", table.csv())
            archive.writestr(f"tables/{table.name}.tex", table.latex())
        for chart in results.charts:
            archive.writestr(f"figures/{chart.name}.svg", chart.svg())
