"""The list of a project's judgments, with its search."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotate.actions.queue.assign_items import assign_chosen_items
from annotate.blindness import has_answers_to_compare
from annotate.forms.decisions import cleaned_or_refused
from annotate.forms.people import AssignChosenForm
from annotate.members import admin_of, member_of
from annotate.tasks.gist.listing.judgment_filter import JudgmentFilter
from annotate.tasks.gist.listing.mark_no_gist import mark_no_gist, undo_no_gist
from annotate.tasks.gist.listing.rows import describe_judgments
from annotate.tasks.gist.search.find_judgments import asks_for_outcome, order_list
from annotate.views.access import page_of, redirect_back, render_project_page
from annotate.views.people import report_assigned

# Counting every judgment that has a common word would take longer than finding them.
MOST_FOUND = 1000
JUST_MARKED = "just_marked"


def judgments(request: HttpRequest, project_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    form = JudgmentFilter(member, request.GET)
    asks_outcome = form.is_valid() and asks_for_outcome(form.cleaned_data)
    keys = order_list(member, form.matches(), form.cleaned_data).values_list("pk", flat=True)
    query = form.cleaned_data.get("words", "")
    page = page_of(request, list(keys[: MOST_FOUND + 1]) if query else keys)
    return render_project_page(
        request,
        member,
        "gist/judgment_list.html",
        form=form,
        page=page,
        rows=describe_judgments(member, list(page), query, in_gists=form.in_gists),
        too_many=MOST_FOUND if query and page.paginator.count > MOST_FOUND else 0,
        left_to_compare=asks_outcome and has_answers_to_compare(member),
        just_marked=request.session.pop(f"{JUST_MARKED}-{project_id}", []),
        assign_form=AssignChosenForm(member.project),
    )


def posted_keys(request: HttpRequest, name: str) -> list[int]:
    return [int(key) for key in request.POST.getlist(name) if key.isdecimal() and len(key) < 18]


@require_POST
def assign_chosen(request: HttpRequest, project_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    member = cleaned_or_refused(AssignChosenForm(admin.project, request.POST))["member"]
    ids = posted_keys(request, "item")
    report_assigned(request, member, assign_chosen_items(admin, member, ids), len(ids))
    return redirect_back(request, "judgments", project_id)


@require_POST
def mark_chosen(request: HttpRequest, project_id: int) -> HttpResponse:
    chosen = posted_keys(request, "item")
    marked = mark_no_gist(member_of(request, project_id), chosen)
    request.session[f"{JUST_MARKED}-{project_id}"] = marked
    if left := len(set(chosen)) - len(marked):
        text = _(
            "Left as they were, because they must be read or are not yours to answer: %(count)d."
        )
        messages.warning(request, text % {"count": left})
    return redirect_back(request, "judgments", project_id)


@require_POST
def undo_marking(request: HttpRequest, project_id: int) -> HttpResponse:
    chosen = posted_keys(request, "item")
    undone = undo_no_gist(member_of(request, project_id), chosen)
    messages.success(request, _("Back in the queue: %(count)d.") % {"count": len(undone)})
    if left := len(set(chosen)) - len(undone):
        text = _("Not undone, because they were changed or compared since: %(count)d.")
        messages.warning(request, text % {"count": left})
    return redirect_back(request, "judgments", project_id)
