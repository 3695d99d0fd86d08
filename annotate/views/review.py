"""The queue, and the requests that a review page makes."""

from dataclasses import asdict

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST

from annotate.actions.approve import approve
from annotate.actions.decide import decide, skip, undo
from annotate.actions.recut import recut
from annotate.actions.refusals import Refusal
from annotate.actions.submit import reviews_of
from annotate.actions.take import keep_claim, next_release, revisit_skipped, take
from annotate.forms.decisions import SubmissionForm, WordingForm, json_object, valid
from annotate.reports.progress import standing
from annotate.views.access import member_of, show
from annotate.views.cards import hand
from models_app.gist.factcheck import check


@ensure_csrf_cookie
def review(request: HttpRequest, project_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    if not member.project.is_gist:
        return show(request, member, "review/pairs.html", hand=hand(member))
    if taken := take(member, 1):
        return redirect("judgment", project_id, taken[0].item_id)
    return show(
        request,
        member,
        "review/no_judgment.html",
        standing=standing(member),
        release=next_release(member),
        last=member.reviews.answered().order_by("decision").last(),
    )


@require_POST
def refresh(request: HttpRequest, project_id: int) -> HttpResponse:
    """Keeps an open page's claims alive."""
    member = member_of(request, project_id)
    if not member.project.is_gist:
        return JsonResponse(hand(member))
    if isinstance(review_id := json_object(request).get("review"), int):
        keep_claim(member, review_id)
    return JsonResponse({})


@require_POST
def decision(request: HttpRequest, project_id: int, review_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    if not reviews_of(project_id, member.user_id, review_id):
        raise Http404
    body = json_object(request)
    submission = SubmissionForm(body).submission(review_id)
    match body.get("action"):
        case "answer" if member.project.is_gist:
            approve(member, submission, body.get("spans"))
        case "answer":
            decide(member, submission, body.get("label", ""))
        case "recut":
            recut(member, submission, body.get("cause"), body.get("effect"))
        case "skip":
            skip(member, submission)
        case "undo":
            undo(member, submission)
        case _:
            raise Refusal(_("The action must be answer, recut, skip or undo."))
    return JsonResponse({} if member.project.is_gist else hand(member, recount=False))


@require_POST
def check_wording(request: HttpRequest, project_id: int, review_id: int) -> HttpResponse:
    seat = get_object_or_404(member_of(request, project_id).reviews, pk=review_id)
    wording = valid(WordingForm(json_object(request)))["wording"]
    flags = check(wording, seat.item.document.text)
    return JsonResponse({"wording": wording, "flags": list(map(asdict, flags))})


@require_POST
def revisit(request: HttpRequest, project_id: int) -> HttpResponse:
    revisit_skipped(member_of(request, project_id))
    return redirect("review", project_id)


def skipped(request: HttpRequest, project_id: int) -> HttpResponse:
    raise NotImplementedError
