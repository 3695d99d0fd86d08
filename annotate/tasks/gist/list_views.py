"""The list of a project's judgments, with its search."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from annotate.actions.queue.assign_items import assign_chosen_items
from annotate.blindness import (
    answers_with_hidden_outcome,
    has_answers_to_compare,
    note_answers_shown,
    note_statuses_shown,
)
from annotate.forms.decisions import cleaned_or_refused
from annotate.forms.people import AssignChosenForm
from annotate.members import admin_of, member_of
from annotate.tasks.gist.judgment_filter import JudgmentFilter
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.search.find_judgments import asks_for_outcome
from annotate.tasks.gist.search.words import excerpt
from annotate.views.access import page_of, render_project_page
from annotate.views.people import report_assigned

# Counting every judgment that has a common word would take longer than finding them.
MOST_FOUND = 1000


def judgments(request: HttpRequest, project_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    form = JudgmentFilter(member, request.GET)
    hidden = answers_with_hidden_outcome(member)
    asks_outcome = form.is_valid() and asks_for_outcome(form.cleaned_data)
    keys = form.matches().order_by("pk").values_list("pk", flat=True)
    query = form.cleaned_data.get("words", "")
    page = page_of(request, list(keys[: MOST_FOUND + 1]) if query else keys)
    shown = Judgment.objects.filter(pk__in=list(page.object_list)).order_by("pk")
    found = list(
        shown.select_related("item__document" if query else "item").defer("scores", "sentences")
    )
    to_compare = set(
        hidden.filter(item__in=[one.pk for one in found]).values_list("item", flat=True)
    )
    note_statuses_shown(member, [one.item for one in found if one.pk not in to_compare])
    if form.in_gists:
        note_answers_shown(member, [one.item for one in found])
    own = member.reviews.answered().filter(item__in=[one.pk for one in found])
    return render_project_page(
        request,
        member,
        "gist/judgment_list.html",
        form=form,
        page=page,
        rows=[(one, query and excerpt(_searched(one, form), query)) for one in found],
        too_many=MOST_FOUND if query and page.paginator.count > MOST_FOUND else 0,
        answered=set(own.values_list("item", flat=True)),
        to_compare=to_compare,
        left_to_compare=asks_outcome and has_answers_to_compare(member),
        assign_form=AssignChosenForm(member.project),
    )


def _searched(judgment: Judgment, form: JudgmentFilter) -> str:
    if not form.in_gists:
        return judgment.text
    return "…".join(judgment.text[start:end] for start, end in judgment.spans)


@require_POST
def assign_chosen(request: HttpRequest, project_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    member = cleaned_or_refused(AssignChosenForm(admin.project, request.POST))["member"]
    ids = [int(pk) for pk in request.POST.getlist("item") if pk.isdecimal() and len(pk) < 18]
    report_assigned(request, member, assign_chosen_items(admin, member, ids), len(ids))
    return redirect("judgments", project_id)
