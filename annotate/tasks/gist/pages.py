from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy, ngettext

from annotate.actions.queue.claim_items import claim_next_items, next_release
from annotate.models import Item, Membership, Review
from annotate.reports.progress import progress_of
from annotate.tasks.base.pages import Pages, Tab
from annotate.tasks.gist.review_views import last_decided
from annotate.tasks.gist.sign_off.queues import sent_back_to
from annotate.tasks.gist.wording.editor import editor_context, state_of
from annotate.tasks.gist.wording.published import stored_decision
from annotate.views.access import render_project_page


class GistPages(Pages):
    tabs = (
        Tab("judgments", gettext_lazy("Judgments"), under="judgment correct_judgment"),
        Tab(
            "sign_off",
            gettext_lazy("Sign-off"),
            under="sign_off_gist",
            is_for=lambda member: member.is_admin and member.project.sign_off,
        ),
        Tab("archive", gettext_lazy("Archive")),
        Tab(
            "digest_issues",
            gettext_lazy("Digest"),
            under="digest_issue export_digest",
            is_for=lambda member: member.may_import,
        ),
    )
    add_title = gettext_lazy("Add judgments")
    practitioners_export = True
    dispute_template = "gist/dispute.html"

    def review(self, request: HttpRequest, member: Membership) -> HttpResponse:
        if sent_back := sent_back_to(member).first():
            return redirect("sign_off_gist", member.project_id, sent_back.pk)
        if claimed := claim_next_items(member, 1):
            returned = "?returned=" if claimed[0].state == Review.State.SKIPPED else ""
            return redirect(self.item_url(claimed[0].item) + returned)
        return render_project_page(
            request,
            member,
            "gist/empty_queue.html",
            standing=progress_of(member),
            release=next_release(member),
            last=last_decided(member),
        )

    def dispute_context(
        self, member: Membership, item: Item, *, may_settle: bool
    ) -> dict[str, Any]:
        judgment = item.judgment
        check_url = reverse("check_settlement", args=[item.project_id, item.pk])
        context = editor_context(judgment, check_url, member)
        context["script"] |= {
            "settling": may_settle,
            "answers": [
                [str(one.user), one.spans, state_of(stored_decision(one.decision))]
                for one in item.given  # type: ignore[attr-defined]
            ],
        }
        return context | {"judgment": judgment}

    def item_title(self, item: Item) -> str:
        return str(item.judgment)

    def item_url(self, item: Item) -> str:
        return reverse("judgment", args=[item.project_id, item.pk])

    def describe_disagreement(self, item: Item) -> str:
        if count := len(item.judgment.unsettled):
            text = ngettext("%(count)s sentence differs", "%(count)s sentences differ", count)
            return text % {"count": count}
        return gettext("The wordings differ") if item.status == Item.Status.DISPUTED else ""
