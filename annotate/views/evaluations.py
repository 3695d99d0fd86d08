from typing import Any

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotate.actions.evaluation import change_set
from annotate.actions.evaluation.draw_set import DEFAULT_MIX, draw_judgments, draw_pairs
from annotate.actions.refusals import Refusal
from annotate.blindness import note_outcomes_shown, unfinished_evaluation_sets
from annotate.forms.decisions import cleaned_or_refused
from annotate.forms.people import DrawForm
from annotate.forms.settlements import LabellersForm
from annotate.members import admin_of
from annotate.models import EvaluationSet, Item, Membership, Review, User
from annotate.tasks.causal.set_aside_pairs import untouched_pairs
from annotate.views.access import render_project_page
from annotate.views.people import counts_by_user


def evaluations(request: HttpRequest, project_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    project = admin.project
    form = DrawForm(project, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            _draw(admin, form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("evaluations", project_id)
    in_hand = unfinished_evaluation_sets(admin)
    note_outcomes_shown(admin, project.items.exclude(evaluation=None))
    available = dict(untouched_pairs(project).values_list("family").annotate(Count("pk")))
    return render_project_page(
        request,
        admin,
        "shared/evaluations/list.html",
        form=form,
        sets=[_describe(one, hidden=one.pk in in_hand) for one in project.evaluations.all()],
        available={family: available.get(family, 0) for family in DEFAULT_MIX},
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


def _draw(admin: Membership, asked: dict[str, Any]) -> None:
    labellers = list(asked["labellers"])
    if admin.project.is_gist:
        draw_judgments(admin, labellers, asked["size"], asked["seed"])
    else:
        mix = {family: asked[family] for family in DEFAULT_MIX}
        draw_pairs(admin, labellers, mix, asked["seed"])


def _describe(evaluation: EvaluationSet, *, hidden: bool) -> dict[str, Any]:
    reviews = Review.objects.filter(item__evaluation=evaluation, item__status__in=Item.VOTED)
    done = counts_by_user(reviews.answered())
    seats = counts_by_user(reviews.answered() | reviews.owed())
    users = User.objects.filter(pk__in=seats).order_by("username")
    counts = dict(evaluation.items.values_list("status").annotate(Count("pk")))
    return {
        "evaluation": evaluation,
        "form": LabellersForm(evaluation),
        "unseated": change_set.items_short_of_people(evaluation).count(),
        "people": [(user, done.get(user.pk, 0), seats[user.pk]) for user in users],
        "counts": None if hidden else dict.fromkeys(Item.Status.values, 0) | counts,
        "short": not hidden and evaluation.size - sum(counts.get(one, 0) for one in Item.VOTED),
    }
