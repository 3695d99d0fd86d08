"""The charts that the run page and the results for a paper share."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from annotate.formats.charts import Chart, Series, evenly
from annotate.tasks.causal.models import BootstrapRun
from annotate.tasks.causal.results.findings import Findings, findings_of_rounds


def run_charts(run: BootstrapRun) -> list[Chart]:
    titles = {"validation": _("Validation"), "evaluation": _("Evaluation set")}
    parts = {
        title: found
        for part, title in titles.items()
        if (found := findings_of_rounds(run.rounds, run.recipe, part))
    }
    if not parts:
        return []
    ticks = evenly([str(one["round"]) for one in run.rounds])
    accuracy = [
        Series(title, [(ticks[number][0], one.accuracy) for number, one in found.items()])
        for title, found in parts.items()
    ]
    # People's labels say more, where there are any.
    part, found = list(parts.items())[-1]
    f1 = [
        Series(title, [(ticks[number][0], one.classes[name][2]) for number, one in found.items()])
        for name, title in (("causal", _("Causal")), ("not causal", _("Not causal")))
    ]
    shown = run.version.details["kept_round"] if run.version else len(run.rounds) - 1
    kept = {title: found[shown] for title, found in parts.items() if shown in found}
    title = _("Precision by confidence, round %(round)d") % {"round": shown}
    return [
        Chart("round-accuracy", _("Accuracy by round"), _("Round"), ticks, accuracy),
        Chart("round-f1", _("F1 by round: %(set)s") % {"set": part}, _("Round"), ticks, f1),
        confidence_chart("round-confidence", title, kept),
    ]


def confidence_chart(name: str, title: str, findings: Mapping[str, Findings]) -> Chart:
    series = [
        Series(label, [(level.coverage.value or 0, level.precision) for level in one.levels])
        for label, one in findings.items()
    ]
    ticks = [(percent / 100, f"{percent}%") for percent in range(0, 101, 20)]
    return Chart(name, title, _("Share of pairs kept, the most confident first"), ticks, series)
