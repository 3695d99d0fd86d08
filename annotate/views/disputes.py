"""Everyone's answers side by side, and settling them."""

from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotate.actions.disputes import settle_item
from annotate.actions.evaluation.freeze_set import unsettled_count
from annotate.blindness import (
    items_with_visible_answers,
    note_answers_shown,
    note_outcomes_shown,
    require_visible_answers,
    unfinished_evaluation_sets,
)
from annotate.forms.decisions import (
    MessageForm,
    WordingForm,
    cleaned_or_refused,
    json_object,
    parse_json,
)
from annotate.forms.settlements import SettlementForm
from annotate.members import admin_of, member_of
from annotate.models import Decision, Item, Membership, Review
from annotate.tasks.causal.cards import pair_wording
from annotate.tasks.gist.typeset import typeset
from annotate.views.access import page_of, render_project_page
from models_app.gist.law.fact_check import check_facts

LISTS = ["open", "settled", "flagged", "replaced"]
JUST_SETTLED = "just_settled"


def answer_rows(member: Membership, items: QuerySet[Item]) -> list[Item]:
    """Items with their answers, for a list. Whoever reads it has seen those answers."""
    answers = Review.objects.answered().select_related("user", "decision").order_by("user")
    related = ("judgment",) if member.project.is_gist else ("pair", "document")
    rows: list[Item] = list(
        items.select_related("evaluation", *related).prefetch_related(
            Prefetch("reviews", answers, "given")
        )
    )
    note_answers_shown(member, rows)
    return rows


def listed(member: Membership, which: str) -> QuerySet[Item]:
    # Even an empty list tells that the others agreed.
    note_outcomes_shown(member)
    lists = {
        "open": _disputed(member),
        "settled": items_with_visible_answers(member)
        .exclude(settlement=None)
        .order_by("-settlement"),
        "flagged": items_with_visible_answers(member)
        .filter(pk__in=_flagged(member))
        .order_by("pk"),
        "replaced": items_with_visible_answers(member)
        .filter(status=Item.Status.REPLACED)
        .order_by("pk"),
    }
    return lists[which].exclude(status=Item.Status.CHECK)


def disputes(request: HttpRequest, project_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    which = request.GET.get("show", "")
    which = which if which in LISTS else LISTS[0]
    page = page_of(request, listed(member, which))
    return render_project_page(
        request,
        member,
        "shared/disputes/list.html",
        page=page,
        rows=answer_rows(member, page.object_list),  # type: ignore[arg-type]
        which=which,
        just_settled=_take_just_settled(request, member),
        hides_a_set=bool(unfinished_evaluation_sets(member)),
    )


def item(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    found = _item(member, item_id)
    require_visible_answers(member, found)
    note_outcomes_shown(member)
    seen = settle_item.last_decision_id(found)
    found = answer_rows(member, Item.objects.filter(pk=item_id))[0]
    settleable = found.status in settle_item.SETTLEABLE
    rulings = found.decisions.filter(action__in=[Decision.Action.SETTLE, Decision.Action.REOPEN])
    evaluation = found.evaluation
    is_last = (
        evaluation and found.status == Item.Status.DISPUTED and unsettled_count(evaluation) == 1
    )
    context: dict[str, Any] = {
        "item": found,
        "seen": seen,
        "may_settle": member.is_admin and settleable and not found.is_frozen,
        "freezes_set": is_last,
        "rulings": rulings.select_related("user").order_by("pk"),
        "thread": found.messages.select_related("user").order_by("pk"),
        "disputes_left": _disputed(member).count(),
        "following": _following(member, found),
        "just_settled": _take_just_settled(request, member),
    }
    if not member.project.is_gist:
        return render_project_page(
            request,
            member,
            "causal/dispute.html",
            **context,
            **pair_wording(member.project, found.pair),
        )
    context |= typeset(found.judgment, found.judgment.spans, scored=False)
    context["script"] |= {
        "settling": context["may_settle"],
        "checkUrl": reverse("check_settlement", args=[project_id, item_id]),
        "wording": _wording(found.judgment.final_wording),
        "answers": [[str(one.user), one.spans, _wording(one.decision)] for one in found.given],  # type: ignore[attr-defined]
    }
    return render_project_page(
        request, member, "gist/dispute.html", **context, judgment=found.judgment
    )


@require_POST
def settle(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    found = _item(admin, item_id)
    asked = cleaned_or_refused(SettlementForm(request.POST))
    asked["spans"] = parse_json(asked["spans"]) if admin.project.is_gist else None
    settle_item.settle_item(admin, found, **asked)
    if found.is_frozen:
        text = _("%(set)s is settled and frozen. The models page scores every version on it.")
        messages.success(request, text % {"set": found.evaluation})
    else:
        request.session[JUST_SETTLED] = found.settlement_id
    following = _following(admin, found)
    return redirect(following) if following else redirect("disputes", project_id)


@require_POST
def check_settlement(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    found = _item(admin_of(request, project_id), item_id)
    wording = cleaned_or_refused(WordingForm(json_object(request)))["wording"]
    flags = check_facts(wording, found.document.text)
    return JsonResponse({"wording": wording, "flags": list(map(asdict, flags))})


@require_POST
def reopen(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    found = _item(admin, item_id)
    settle_item.reopen_settlement(admin, found)
    messages.success(request, _("The settlement is withdrawn."))
    return redirect("disputes", project_id) if found.status == Item.Status.OPEN else redirect(found)


@require_POST
def discuss(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    found = _item(member, item_id)
    settle_item.post_message(member, found, cleaned_or_refused(MessageForm(request.POST))["text"])
    return redirect(found)


def _take_just_settled(request: HttpRequest, member: Membership) -> Item | None:
    """Like a message, it shows once: on the page that a settlement leads to."""
    if settlement := request.session.pop(JUST_SETTLED, None):
        return items_with_visible_answers(member).filter(settlement=settlement).first()
    return None


def _wording(decision: Decision | None) -> dict[str, Any] | None:
    if not (decision and decision.wording):
        return None
    return {"text": decision.wording, "generated": decision.generated}


def _item(member: Membership, item_id: int) -> Item:
    return get_object_or_404(member.project.items.exclude(status=Item.Status.CHECK), pk=item_id)


def _disputed(member: Membership) -> QuerySet[Item]:
    return items_with_visible_answers(member).filter(status=Item.Status.DISPUTED).order_by("pk")


def _flagged(member: Membership) -> QuerySet[Any]:
    answers = Review.objects.answered().filter(project=member.project)
    return answers.exclude(decision__unsure=False, decision__comment="").values("item")


def _following(member: Membership, current: Item) -> Item | None:
    others = _disputed(member).exclude(pk=current.pk)
    return others.filter(pk__gt=current.pk).first() or others.first()
