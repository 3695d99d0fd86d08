"""The senior's queue, and the page on which one gist is signed, sent back or revised."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST

from annotate.actions.disputes.settle_item import last_decision_id
from annotate.actions.disputes.show_answers import find_item, show_answers, show_answers_of
from annotate.blindness import has_answers_to_compare
from annotate.forms.decisions import CommentField, SettlementForm, cleaned_or_refused
from annotate.members import member_of, require_task
from annotate.models import Item, Membership
from annotate.tasks.gist.sign_off import queues, sign_gist
from annotate.tasks.gist.task import GistTask
from annotate.tasks.gist.wording.editor import editor_context, preview_response
from annotate.tasks.gist.wording.published import published_gist
from annotate.views.access import page_of, render_project_page

JUST_SIGNED = "just_signed"


class SendBackForm(forms.Form):
    note = CommentField(label=gettext_lazy("Note"), required=False)


def queue(request: HttpRequest, project_id: int) -> HttpResponse:
    require_task(senior := member_of(request, project_id), GistTask)
    which = request.GET.get("show", "")
    which = which if which in queues.LISTS else queues.LISTS[0]
    page = page_of(request, queues.list_for_senior(senior, which))
    rows = [
        (item, published_gist(item.judgment, masked=True), queues.standing_step(item))
        for item in show_answers(senior, page.object_list)  # type: ignore[arg-type]
    ]
    return render_project_page(
        request,
        senior,
        "gist/sign_off/queue.html",
        page=page,
        rows=rows,
        which=which,
        left_to_compare=has_answers_to_compare(senior),
        just_signed=_take_just_signed(request, senior),
    )


@ensure_csrf_cookie
def gist(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    member, item = _find(request, project_id, item_id)
    # Read before the gist, so that a change in between makes the signature stale.
    seen = last_decision_id(item)
    sign_gist.require_sign_off(member, item)
    item = show_answers_of(member, item)
    step = queues.standing_step(item)
    revising = queues.may_revise(member, step)
    if not (revising or member.is_admin):
        return redirect(item.judgment)
    steps = list(item.sign_off_steps.select_related("user", "junior").order_by("pk"))
    return render_project_page(
        request,
        member,
        "gist/sign_off/gist.html",
        **editor_context(
            item.judgment, reverse("preview_sign_off", args=[project_id, item_id]), member
        ),
        judgment=item.judgment,
        item=item,
        seen=seen,
        may_settle=True,
        revising=revising,
        step=step,
        steps=steps,
        author=not (revising or item.evaluation_id) and queues.author_of(item, member),
        following=None if revising else _next_to_sign(member, item),
        just_signed=_take_just_signed(request, member),
    )


@require_POST
def preview(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    member, item = _find(request, project_id, item_id)
    sign_gist.require_sign_off(member, item)
    return preview_response(request, item)


@require_POST
def sign(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    senior, item = _find(request, project_id, item_id)
    senior.require_admin()
    sign_gist.sign_gist(senior, item, *SettlementForm(request.POST).settlement())
    request.session[JUST_SIGNED] = item.pk
    return _go_on(senior, item)


@require_POST
def send_back(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    senior, item = _find(request, project_id, item_id)
    senior.require_admin()
    note = cleaned_or_refused(SendBackForm(request.POST))["note"]
    seen, shown = SettlementForm(request.POST).settlement()
    mended = None if shown.spans is None else shown
    step = sign_gist.send_gist_back(senior, item, seen, note, mended)
    messages.success(request, _("Sent back to %(name)s.") % {"name": step.junior})
    return _go_on(senior, item)


@require_POST
def revise(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    junior, item = _find(request, project_id, item_id)
    sign_gist.revise_gist(junior, item, *SettlementForm(request.POST).settlement())
    messages.success(request, _("Your revision is waiting for a signature."))
    return redirect("review", project_id)


@require_POST
def withdraw(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    senior, item = _find(request, project_id, item_id)
    sign_gist.withdraw_signature(senior, item)
    # Without the mend, the answers may be fewer than the project has since come to require.
    if item.status != Item.Status.CONFIRMED:
        return redirect("sign_off", project_id)
    return redirect("sign_off_gist", project_id, item_id)


def _find(request: HttpRequest, project_id: int, item_id: int) -> tuple[Membership, Item]:
    require_task(member := member_of(request, project_id), GistTask)
    return member, find_item(member, item_id)


def _next_to_sign(senior: Membership, current: Item) -> Item | None:
    others = queues.list_for_senior(senior).exclude(pk=current.pk)
    return others.filter(pk__gt=current.pk).first() or others.first()


def _go_on(senior: Membership, current: Item) -> HttpResponse:
    if following := _next_to_sign(senior, current):
        return redirect("sign_off_gist", senior.project_id, following.pk)
    return redirect("sign_off", senior.project_id)


def _take_just_signed(request: HttpRequest, member: Membership) -> Item | None:
    """Like a message, it shows once: on the page that a signature leads to."""
    return member.project.items.filter(pk=request.session.pop(JUST_SIGNED, 0)).first()
