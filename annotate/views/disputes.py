"""Everyone's answers side by side, and settling them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotate.actions.disputes import settle_item
from annotate.actions.disputes.show_answers import (
    LISTS,
    find_item,
    list_disputes,
    next_dispute,
    show_answers,
    show_answers_of,
)
from annotate.actions.evaluation.freeze_set import unsettled_count
from annotate.blindness import (
    items_with_visible_answers,
    unfinished_evaluation_sets,
)
from annotate.forms.decisions import (
    MessageForm,
    SettlementForm,
    cleaned_or_refused,
)
from annotate.members import admin_of, member_of
from annotate.models import Decision, Item, Membership
from annotate.views.access import page_of, render_project_page

JUST_SETTLED = "just_settled"


def disputes(request: HttpRequest, project_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    which = request.GET.get("show", "")
    which = which if which in LISTS else LISTS[0]
    page = page_of(request, list_disputes(member, which))
    return render_project_page(
        request,
        member,
        "shared/disputes/list.html",
        page=page,
        rows=show_answers(member, page.object_list),  # type: ignore[arg-type]
        which=which,
        just_settled=_take_just_settled(request, member),
        hides_a_set=bool(unfinished_evaluation_sets(member)),
    )


def item_answers(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    item = find_item(member, item_id)
    # Read before the answers, so that one which arrives in between makes a settlement stale.
    seen = settle_item.last_decision_id(item)
    item = show_answers_of(member, item)
    may_settle = settle_item.may_settle(member, item)
    rulings = item.decisions.filter(action__in=[Decision.Action.SETTLE, Decision.Action.REOPEN])
    disputed_set = item.evaluation if item.status == Item.Status.DISPUTED else None
    pages = member.project.task.pages
    return render_project_page(
        request,
        member,
        pages.dispute_template,
        item=item,
        seen=seen,
        may_settle=may_settle,
        freezes_set=disputed_set and unsettled_count(disputed_set) == 1,
        rulings=rulings.select_related("user").order_by("pk"),
        thread=item.messages.select_related("user").order_by("pk"),
        disputes_left=list_disputes(member).count(),
        following=next_dispute(member, item),
        just_settled=_take_just_settled(request, member),
        **pages.dispute_context(member, item, may_settle=may_settle),
    )


@require_POST
def settle(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    item = find_item(admin, item_id)
    settle_item.settle_item(admin, item, *SettlementForm(request.POST).settlement())
    if item.is_frozen:
        text = _("%(set)s is settled and frozen. The models page scores every version on it.")
        messages.success(request, text % {"set": item.evaluation})
    else:
        request.session[JUST_SETTLED] = item.settlement_id
    following = next_dispute(admin, item)
    return redirect(following) if following else redirect("disputes", project_id)


@require_POST
def reopen(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    admin = admin_of(request, project_id)
    item = find_item(admin, item_id)
    settle_item.reopen_settlement(admin, item)
    messages.success(request, _("The settlement is withdrawn."))
    return redirect("disputes", project_id) if item.status == Item.Status.OPEN else redirect(item)


@require_POST
def discuss(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    item = find_item(member, item_id)
    settle_item.post_message(member, item, cleaned_or_refused(MessageForm(request.POST))["text"])
    return redirect(item)


def _take_just_settled(request: HttpRequest, member: Membership) -> Item | None:
    """Like a message, it shows once: on the page that a settlement leads to."""
    if settlement := request.session.pop(JUST_SETTLED, None):
        return items_with_visible_answers(member).filter(settlement=settlement).first()
    return None
