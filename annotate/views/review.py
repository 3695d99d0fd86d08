"""The queue, and the requests that a review page makes."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST

from annotate.actions.queue.claim_items import (
    has_lost_claim,
    reopen_skipped,
    revisit_skipped,
    skipped_reviews,
)
from annotate.actions.refusals import Refusal
from annotate.forms.decisions import (
    SkippedItemForm,
    SubmissionForm,
    cleaned_or_refused,
    json_object,
)
from annotate.members import member_of, user_of
from annotate.views.access import page_of, render_project_page


def only_from_own_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A page names the account that it was made for, since another may sign in beside it."""

    @wraps(view)
    def checked(request: HttpRequest, **keys: int) -> HttpResponse:
        user = user_of(request)
        own = f"{user.pk}-{int(user.date_joined.timestamp())}"
        if request.headers.get("X-Riyu-Account", own) != own:
            return JsonResponse({"error": _("Someone else is signed in here now.")}, status=401)
        return view(request, **keys)

    return checked


@ensure_csrf_cookie
def review(request: HttpRequest, project_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    return member.project.task.pages.review(request, member)


@require_POST
@only_from_own_page
def refresh(request: HttpRequest, project_id: int) -> HttpResponse:
    """Keeps an open page's claims alive."""
    member = member_of(request, project_id)
    body = json_object(request) if request.content_type == "application/json" else {}
    return JsonResponse(member.project.task.pages.refresh(member, body))


@require_POST
@only_from_own_page
def decision(request: HttpRequest, project_id: int, review_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    try:
        submission = SubmissionForm(json_object(request)).submission(member.project, review_id)
    except Refusal:
        # Someone else's review does not exist, whatever is sent to it.
        get_object_or_404(member.reviews, pk=review_id)
        raise
    return JsonResponse(member.project.task.pages.save_decision(member, submission))


@require_POST
def revisit(request: HttpRequest, project_id: int) -> HttpResponse:
    """Go back to one skipped item, or to all of them."""
    member = member_of(request, project_id)
    if item_id := cleaned_or_refused(SkippedItemForm(request.POST))["item"]:
        reopen_skipped(member, item_id)
    else:
        revisit_skipped(member)
    return redirect("review", project_id)


def skipped(request: HttpRequest, project_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    project = member.project
    shown = (f"item__{name}" for name in project.task.related)
    reviews = skipped_reviews(member).select_related("decision", "item__evaluation", *shown)
    page = page_of(request, reviews)
    rows = []
    for one in page:
        one.item.project = project
        rows.append({"review": one, "is_taken": has_lost_claim(one)})
    return render_project_page(request, member, "shared/review/skipped.html", page=page, rows=rows)
