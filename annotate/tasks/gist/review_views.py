from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST

from annotate.actions.decisions.decision_history import restored_by_undo
from annotate.actions.decisions.submit_decision import is_editable
from annotate.actions.disputes.show_answers import find_item
from annotate.actions.queue.claim_items import open_item
from annotate.blindness import items_with_visible_answers, show_outcome
from annotate.members import admin_of, member_of
from annotate.models import Item, Membership, Review
from annotate.reports.progress import progress_of
from annotate.tasks.gist.erase_judgment import erase_judgment
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.missing_details import missing_details
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.precedent_marks import add_precedent
from annotate.tasks.gist.shown_accuracy import shown_accuracy
from annotate.tasks.gist.triage.shown import triage_of
from annotate.tasks.gist.typeset import typeset
from annotate.tasks.gist.wording.editor import preview_response, reading_script, review_script
from annotate.tasks.gist.wording.published import stored_decision, stored_outcome
from annotate.views.access import render_project_page
from annotate.views.review import only_from_own_page
from models_app.gist.wording.compose import compose_gist
from models_app.spans import Span


@ensure_csrf_cookie
def judgment(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    found = get_object_or_404(_of(member).select_related("item__document"), pk=item_id)
    item = found.item
    review = open_item(member, item)
    item.refresh_from_db(fields=["blind", "status", "proposed_by"])
    found.refresh_from_db(fields=["scores", "threshold", "spans", "published", "draft"])
    if item.status == Item.Status.CHECK and not review:
        raise Http404
    if review and is_editable(review):
        context = _for_review(member, found, review)
    else:
        context = _for_reading(member, found, review)
    add_precedent(context, found)
    return render_project_page(
        request,
        member,
        "gist/review.html",
        **context,
        judgment=found,
        missing_details=missing_details(found),
        standing=progress_of(member),
        # The queue brings a set's skipped items back, and going back from one starts at the top.
        last=last_decided(member, item, from_the_top="returned" in request.GET),
        may_compare=_may_compare(member, item),
    )


def last_decided(
    member: Membership, shown: Item | None = None, *, from_the_top: bool = False
) -> Review | None:
    """The next step back through what the member has answered or skipped."""
    decided = member.reviews.exclude(state=Review.State.WAITING).order_by("decision")
    if not shown:
        return decided.last()
    if not from_the_top and (own := decided.filter(item=shown).first()):
        decided = decided.filter(decision__lt=own.decision_id or 0)
    return decided.exclude(item=shown).last()


def _may_compare(member: Membership, item: Item) -> bool:
    compared = item.answers > 0 and item.status != Item.Status.CHECK
    return compared and items_with_visible_answers(member).filter(pk=item.pk).exists()


def _for_review(member: Membership, judgment: Judgment, review: Review) -> dict[str, Any]:
    item = judgment.item
    proposal = judgment.proposed_spans if item.shows_proposal else []
    spans = review.spans if review.is_answered else proposal
    context = typeset(judgment, spans, scored=item.shows_proposal)
    context["script"] |= {
        "review": review.pk,
        "revision": review.revision,
        "approved": review.is_answered,
        "claimed": review.is_answered or item.reviews.holding().filter(pk=review.pk).exists(),
        "answer": review.decision_id if review.is_answered else 0,
    }
    version = item.proposed_by if item.shows_proposal else None
    context["script"] |= review_script(member, judgment, review, spans)
    triage = triage_of(judgment) if version else None
    # One gist that is proposed already is no choice.
    choices = triage.choices if triage and triage.alternatives else []
    accuracy = shown_accuracy(version, judgment.category) if version else None
    context["script"] |= {"choices": _describe_choices(judgment, choices), "accuracy": accuracy}
    return context | {
        "draft": judgment.draft if version and item.project.draft_recipe else "",
        "review": review,
        "restorable": _restorable(review),
        "proposed_by": version,
        "proposes_nothing": version and not proposal,
        "no_proposal": triage.no_proposal_text if triage else "",
        "unseen_category": version and judgment.category not in version.details["kinds"],
        "may_copy": review.is_answered and bool(review.spans),
    }


def _describe_choices(judgment: Judgment, choices: list[list[Span]]) -> list[dict[str, Any]]:
    wordings = (compose_gist(judgment.text, spans).wording.replace("\n", "") for spans in choices)
    return [
        {"spans": spans, "wording": wording}
        for spans, wording in zip(choices, wordings, strict=True)
    ]


def _restorable(review: Review) -> bool:
    """Whether an undo brings back an answer, or the edits that "no gist" passed over."""
    restored = restored_by_undo(review.decision)
    return review.label == GistLabel.NO_GIST or bool(restored and restored.label)


def _for_reading(member: Membership, judgment: Judgment, own: Review | None) -> dict[str, Any]:
    if show_outcome(member, judgment.item):
        spans, shown, stored = judgment.spans, "outcome", stored_outcome(judgment)
    elif own and own.is_answered:
        spans, shown, stored = own.spans, "own", stored_decision(own.decision)
    else:
        spans, shown, stored = [], "", None
    context = typeset(judgment, spans, scored=False)
    context["script"] |= reading_script(judgment, stored)
    return context | {"shown": shown, "may_copy": bool(stored)}


@require_POST
@only_from_own_page
def check_wording(request: HttpRequest, project_id: int, review_id: int) -> HttpResponse:
    review = get_object_or_404(member_of(request, project_id).reviews, pk=review_id)
    return preview_response(request, review.item, review)


@require_POST
def check_settlement(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    return preview_response(request, find_item(admin_of(request, project_id), item_id))


@require_POST
def erase(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    found = get_object_or_404(_of(admin).exclude(item__status=Item.Status.CHECK), pk=item_id)
    return redirect(erase_judgment(admin, found))


def _of(member: Membership) -> QuerySet[Judgment]:
    return Judgment.objects.filter(item__project=member.project)
