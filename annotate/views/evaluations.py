from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotate.actions.evaluation import change_set
from annotate.actions.evaluation.draw_set import draw_set
from annotate.actions.refusals import Refusal
from annotate.forms.decisions import cleaned_or_refused
from annotate.forms.evaluations import DrawForm, LabellersForm
from annotate.members import admin_of
from annotate.reports.progress import describe_sets
from annotate.tasks.base.drawing import TooFewItems
from annotate.views.access import render_project_page


def evaluations(request: HttpRequest, project_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    project = admin.project
    form = DrawForm(project, request.POST if request.method == "POST" else None)
    nearest: dict[str, int] = {}
    if form.is_valid():
        sizes = dict(form.cleaned_data)
        labellers, seed = list(sizes.pop("labellers")), sizes.pop("seed")
        try:
            draw_set(admin, labellers, sizes, seed)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            if isinstance(refusal, TooFewItems):
                nearest = refusal.nearest
        else:
            return redirect("evaluations", project_id)
    return render_project_page(
        request,
        admin,
        "shared/evaluations/list.html",
        form=form,
        nearest=nearest,
        sets=[one | {"form": LabellersForm(one["evaluation"])} for one in describe_sets(admin)],
        available=project.task.drawing.count_available(project),
    )


@require_POST
def change_labellers(request: HttpRequest, project_id: int, set_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    evaluation = get_object_or_404(admin.project.evaluations, pk=set_id)
    labellers = cleaned_or_refused(LabellersForm(evaluation, request.POST))["labellers"]
    change_set.change_labellers(admin, evaluation, list(labellers))
    messages.success(request, _("The people of %(set)s are saved.") % {"set": evaluation})
    return redirect("evaluations", project_id)


@require_POST
def cancel_set(request: HttpRequest, project_id: int, set_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    change_set.cancel_set(admin, get_object_or_404(admin.project.evaluations, pk=set_id))
    return redirect("evaluations", project_id)
