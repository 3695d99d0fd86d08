from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from annotate.models import Item, Membership
from annotate.tasks.base.answers import Submission
from annotate.tasks.base.pages import Pages, Tab
from annotate.tasks.causal.cards import next_cards, save_and_next_cards
from annotate.views.access import render_project_page


class CausalPages(Pages):
    tabs = (Tab("question", _("Causes"), under="causes link_pairs event trial"),)
    dispute_template = "causal/dispute.html"

    def review(self, request: HttpRequest, member: Membership) -> HttpResponse:
        return render_project_page(request, member, "causal/review.html", hand=next_cards(member))

    def refresh(self, member: Membership, body: dict[str, Any]) -> dict[str, Any]:
        return next_cards(member)

    def save_decision(self, member: Membership, submission: Submission) -> dict[str, Any]:
        return save_and_next_cards(member, submission)

    def dispute_context(
        self, member: Membership, item: Item, *, may_settle: bool
    ) -> dict[str, Any]:
        return item.pair.shown_in(item.project)

    def item_title(self, item: Item) -> str:
        return str(item.pair)
