from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from annotate.members import admin_of, require_task
from annotate.models import Membership
from annotate.tasks.causal.forms import BootstrapForm
from annotate.tasks.causal.models import BootstrapRun
from annotate.tasks.causal.reasons import Reason
from annotate.tasks.causal.runs.control_bootstrap import (
    continue_now,
    start_bootstrap,
    stop_bootstrap,
    who_holds_items,
)
from annotate.tasks.causal.task import CausalTask
from annotate.views.access import render_project_page

SETS = {"validation": _("Validation"), "evaluation": _("Evaluation set")}
OUTCOMES = {
    "tp": _("True positives"),
    "tn": _("True negatives"),
    "fp": _("False positives"),
    "fn": _("False negatives"),
}


def new_run(request: HttpRequest, project_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    require_task(admin, CausalTask)
    posted = request.POST if request.method == "POST" else None
    form = BootstrapForm(posted, may_change_recipes=admin.user.is_superuser)
    if not form.is_valid():
        return render_project_page(request, admin, "causal/runs/new.html", form=form)
    return redirect(start_bootstrap(admin, **form.cleaned_data))


def run(request: HttpRequest, project_id: int, run_id: int) -> HttpResponse:
    from annotate.tasks.causal.results.figures import run_charts
    from annotate.tasks.causal.results.findings import findings_of_rounds

    admin = admin_of(request, project_id)
    run = get_object_or_404(admin.project.runs.defer("examples"), pk=run_id)
    sets = [
        (name, title, rows)
        for name, title in SETS.items()
        if (rows := list(findings_of_rounds(run.rounds, run.recipe, name).items()))
    ]
    return render_project_page(
        request,
        admin,
        "causal/runs/run.html",
        run=run,
        busy=run.unfinished,
        jobs=[run.job] if run.job and not run.waiting and not run.stopped else [],
        delays=who_holds_items(run) if run.waiting else {},
        sets=sets,
        charts=run_charts(run),
        kept=run.version.details["kept_round"] if run.version else None,
    )


def run_round(request: HttpRequest, project_id: int, run_id: int) -> HttpResponse:
    from annotate.tasks.causal.results.figures import confidence_chart
    from annotate.tasks.causal.results.findings import findings_of_rounds

    admin = admin_of(request, project_id)
    run = get_object_or_404(admin.project.runs, pk=run_id)
    numbers = {str(number): number for number in range(len(run.rounds))}
    number, name = numbers.get(request.GET.get("round", "0")), request.GET.get("set", "validation")
    if number is None or name not in run.examples[number]:
        raise Http404
    findings = findings_of_rounds(run.rounds, run.recipe, name)[number]
    reasons = _reasons(admin, run) if name == "evaluation" else {}
    outcomes = []
    for key, title in OUTCOMES.items():
        rows = [
            (*clauses, findings.confidence(confidence), reasons.get(tuple(clauses)))
            for *clauses, confidence in run.examples[number][name][key]
        ]
        outcomes.append((key, title, findings.measured["counts"][key], rows))
    chart = confidence_chart(name, str(_("Precision by confidence")), {str(SETS[name]): findings})
    context = {"number": number, "title": SETS[name], "findings": findings, "outcomes": outcomes}
    return render_project_page(
        request, admin, "causal/runs/round.html", run=run, charts=[chart], **context
    )


def _reasons(admin: Membership, run: BootstrapRun) -> dict[tuple[str, ...], object]:
    """Why people found pairs of the run's evaluation set not causal, by their wording."""
    from annotate.tasks.causal.results.scored_set import set_of_run, settled_pairs

    evaluation = set_of_run(admin, run)
    return {
        (one.clauses.cause, one.clauses.connective, one.clauses.effect): Reason(one.reason).label
        for one in (settled_pairs(admin, evaluation) if evaluation else ())
        if one.reason
    }


@require_POST
def continue_run(request: HttpRequest, project_id: int, run_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    continue_now(admin, run := get_object_or_404(admin.project.runs, pk=run_id))
    return redirect(run)


@require_POST
def stop_run(request: HttpRequest, project_id: int, run_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    stop_bootstrap(admin, run := get_object_or_404(admin.project.runs, pk=run_id))
    return redirect(run)
