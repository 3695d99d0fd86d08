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

from annotate.actions import adjudicate
from annotate.actions.freeze import unsettled_count
from annotate.blindness import in_sight, note_outcomes_shown, note_seen, require_sight, sets_in_hand
from annotate.forms.decisions import MessageForm, WordingForm, json_object, parse_json, valid
from annotate.forms.settlements import SettlementForm
from annotate.models import Decision, Item, Membership, Review
from annotate.views.access import admin_of, member_of, page_of, show
from annotate.views.cards import wording
from annotate.views.typeset import typeset
from models_app.gist.law.fact_check import check_facts

LISTS = ["open", "settled", "flagged", "replaced"]


def answer_rows(member: Membership, items: QuerySet[Item]) -> list[Item]:
    """Items with their answers, for a list. Whoever reads it has seen those answers."""
    answers = Review.objects.answered().select_related("user", "decision").order_by("user")
    related = ("judgment",) if member.project.is_gist else ("pair", "document")
    rows: list[Item] = list(
        items.select_related("evaluation", *related).prefetch_related(
            Prefetch("reviews", answers, "given")
        )
    )
    note_seen(member, rows)
    return rows


def listed(member: Membership, which: str) -> QuerySet[Item]:
    # Even an empty list tells that the others agreed.
    note_outcomes_shown(member)
    lists = {
        "open": _disputed(member),
        "settled": in_sight(member).exclude(settlement=None).order_by("-settlement"),
        "flagged": in_sight(member).filter(pk__in=_flagged(member)).order_by("pk"),
        "replaced": in_sight(member).filter(status=Item.Status.REPLACED).order_by("pk"),
    }
    return lists[which].exclude(status=Item.Status.CHECK)


def disputes(request: HttpRequest, project_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    which = request.GET.get("show", "")
    which = which if which in LISTS else LISTS[0]
    page = page_of(request, listed(member, which))
    return show(
        request,
        member,
        "shared/disputes/list.html",
        page=page,
        rows=answer_rows(member, page.object_list),  # type: ignore[arg-type]
        which=which,
        hides_a_set=bool(sets_in_hand(member)),
    )


def item(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    found = _item(member, item_id)
    require_sight(member, found)
    note_outcomes_shown(member)
    seen = adjudicate.last_decision_id(found)
    found = answer_rows(member, Item.objects.filter(pk=item_id))[0]
    settleable = found.status in adjudicate.SETTLEABLE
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
    }
    if not member.project.is_gist:
        return show(
            request, member, "causal/dispute.html", **context, **wording(member.project, found.pair)
        )
    context |= typeset(found.judgment, found.judgment.spans, scored=False)
    context["script"] |= {
        "settling": context["may_settle"],
        "checkUrl": reverse("check_settlement", args=[project_id, item_id]),
        "wording": _wording(found.judgment.final_wording),
        "answers": [[str(one.user), one.spans, _wording(one.decision)] for one in found.given],  # type: ignore[attr-defined]
    }
    return show(request, member, "gist/dispute.html", **context, judgment=found.judgment)


@require_POST
def settle(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    found = _item(admin, item_id)
    asked = valid(SettlementForm(request.POST))
    asked["spans"] = parse_json(asked["spans"]) if admin.project.is_gist else None
    adjudicate.settle(admin, found, **asked)
    if found.is_frozen:
        text = _("%(set)s is settled and frozen. The models page scores every version on it.")
        messages.success(request, text % {"set": found.evaluation})
    following = _following(admin, found)
    return redirect(following) if following else redirect("disputes", project_id)


@require_POST
def check_settlement(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    found = _item(admin_of(request, project_id), item_id)
    wording = valid(WordingForm(json_object(request)))["wording"]
    flags = check_facts(wording, found.document.text)
    return JsonResponse({"wording": wording, "flags": list(map(asdict, flags))})


@require_POST
def reopen(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    found = _item(admin, item_id)
    adjudicate.reopen(admin, found)
    messages.success(request, _("The settlement is withdrawn."))
    return redirect("disputes", project_id) if found.status == Item.Status.OPEN else redirect(found)


@require_POST
def discuss(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    found = _item(member, item_id)
    adjudicate.discuss(member, found, valid(MessageForm(request.POST))["text"])
    return redirect(found)


def _wording(decision: Decision | None) -> dict[str, Any] | None:
    if not (decision and decision.wording):
        return None
    return {"text": decision.wording, "generated": decision.generated}


def _item(member: Membership, item_id: int) -> Item:
    return get_object_or_404(member.project.items.exclude(status=Item.Status.CHECK), pk=item_id)


def _disputed(member: Membership) -> QuerySet[Item]:
    return in_sight(member).filter(status=Item.Status.DISPUTED).order_by("pk")


def _flagged(member: Membership) -> QuerySet[Any]:
    answers = Review.objects.answered().filter(project=member.project)
    return answers.exclude(decision__unsure=False, decision__comment="").values("item")


def _following(member: Membership, current: Item) -> Item | None:
    others = _disputed(member).exclude(pk=current.pk)
    return others.filter(pk__gt=current.pk).first() or others.first()
