"""The queue, and the requests that a review page makes."""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST

from annotate.actions.decisions.decide_item import (
    label_pair,
    skip_item,
    undo_decision,
    withdraw_answer,
)
from annotate.actions.decisions.submit_decision import reviews_of
from annotate.actions.queue.claim_items import (
    claim_next_items,
    claim_review,
    has_lost_claim,
    keep_claim,
    next_release,
    reopen_skipped,
    revisit_skipped,
    skipped_reviews,
)
from annotate.actions.refusals import Refusal
from annotate.forms.decisions import (
    SkippedItemForm,
    SubmissionForm,
    WordingForm,
    cleaned_or_refused,
    json_object,
)
from annotate.members import member_of, user_of
from annotate.models import Review
from annotate.reports.progress import progress_of
from annotate.tasks.causal.cards import next_cards, pair_wording
from annotate.tasks.causal.recut_pair import recut_pair
from annotate.tasks.gist.approve_gist import approve_gist
from annotate.tasks.gist.review_views import last_decided
from annotate.views.access import page_of, render_project_page
from models_app.gist.law.fact_check import check_facts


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
    if not member.project.is_gist:
        return render_project_page(request, member, "causal/review.html", hand=next_cards(member))
    if taken := claim_next_items(member, 1):
        query = {"returned": ""} if taken[0].state == Review.State.SKIPPED else {}
        return redirect(reverse("judgment", args=[project_id, taken[0].item_id], query=query))
    return render_project_page(
        request,
        member,
        "gist/empty_queue.html",
        standing=progress_of(member),
        release=next_release(member),
        last=last_decided(member),
    )


@require_POST
@only_from_own_page
def refresh(request: HttpRequest, project_id: int) -> HttpResponse:
    """Keeps an open page's claims alive. A judgment that has been edited is claimed if free."""
    member = member_of(request, project_id)
    if not member.project.is_gist:
        return JsonResponse(next_cards(member))
    body = json_object(request)
    if not isinstance(review_id := body.get("review"), int):
        return JsonResponse({})
    lost = False
    if body.get("edited") and isinstance(seen := body.get("revision"), int):
        lost = not claim_review(member, review_id, seen)
    keep_claim(member, review_id)
    revision = member.reviews.filter(pk=review_id).values_list("revision", flat=True).first()
    return JsonResponse({"lost": lost, "revision": revision})


@require_POST
@only_from_own_page
def decision(request: HttpRequest, project_id: int, review_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    if not reviews_of(project_id, member.user_id, review_id):
        raise Http404
    body = json_object(request)
    submission = SubmissionForm(body).submission(review_id)
    match body.get("action"):
        case "answer" if member.project.is_gist:
            saved = approve_gist(member, submission, body.get("spans"))
        case "answer":
            saved = label_pair(member, submission, body.get("label", ""))
        case "recut":
            saved = recut_pair(member, submission, body.get("cause"), body.get("effect"))
        case "skip":
            saved = skip_item(member, submission)
        case "undo":
            saved = undo_decision(member, submission)
        case "withdraw":
            saved = withdraw_answer(member, submission)
        case _:
            raise Refusal(_("The action must be answer, recut, skip, undo or withdraw."))
    cards = {} if member.project.is_gist else next_cards(member, recount=False)
    return JsonResponse({"revision": saved.revision, **cards})


@require_POST
@only_from_own_page
def check_wording(request: HttpRequest, project_id: int, review_id: int) -> HttpResponse:
    seat = get_object_or_404(member_of(request, project_id).reviews, pk=review_id)
    text = cleaned_or_refused(WordingForm(json_object(request)))["wording"]
    flags = check_facts(text, seat.item.document.text)
    return JsonResponse({"wording": text, "flags": list(map(asdict, flags))})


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
    shown = ["item__judgment"] if project.is_gist else ["item__pair", "item__document"]
    reviews = skipped_reviews(member).select_related("decision", "item__evaluation", *shown)
    page = page_of(request, reviews)
    rows = []
    for one in page:
        one.item.project = project
        clauses = {} if project.is_gist else pair_wording(project, one.item.pair)
        rows.append({"review": one, "is_taken": has_lost_claim(one), **clauses})
    return render_project_page(request, member, "shared/review/skipped.html", page=page, rows=rows)
