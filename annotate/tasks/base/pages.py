"""What the loop's pages show of a task. The task lists any pages of its own in `urls.py`."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from annotate.actions.decisions.submit_decision import submit_decision
from annotate.actions.queue.claim_items import claim_next_items, next_release, refresh_claim
from annotate.forms.decisions import SubmissionForm, cleaned_or_refused
from annotate.models import Item, Membership
from annotate.reports.progress import progress_of
from annotate.tasks.base.answers import Submission
from annotate.views.access import render_project_page

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise

TITLE_LENGTH = 80


@dataclass(frozen=True)
class Tab:
    route: str
    title: "_StrOrPromise"
    # The other routes on which it is the current tab, with spaces between.
    under: str = ""
    is_for: Callable[[Membership], bool] = lambda member: True


class ShownReviewForm(forms.Form):
    review = forms.IntegerField(min_value=0, max_value=10**18)
    shown_at = forms.FloatField()


class Pages:
    """As it stands, a page shows an item's text, and a button with a key for each label."""

    tabs: tuple[Tab, ...] = ()
    add_title: "_StrOrPromise" = _("Add text")
    # Whether the export page has anything for practitioners.
    practitioners_export = False
    dispute_template = "shared/disputes/plain_item.html"

    def review(self, request: HttpRequest, member: Membership) -> HttpResponse:
        """The member's next item. This plain page posts its decisions back to itself."""
        if request.method == "POST":
            shown = cleaned_or_refused(ShownReviewForm(request.POST))
            seconds = max(0, time.time() - shown["shown_at"])
            form = SubmissionForm({"action": "answer", **request.POST.dict(), "seconds": seconds})
            submit_decision(member, form.submission(member.project, shown["review"]))
            return redirect("review", member.project_id)
        claimed = claim_next_items(member, 1)
        return render_project_page(
            request,
            member,
            "shared/review/plain_item.html",
            review=claimed[0] if claimed else None,
            release=None if claimed else next_release(member),
            last=member.reviews.answered().order_by("decision").last(),
            standing=progress_of(member),
            key=uuid4(),
            shown_at=time.time(),
        )

    def refresh(self, member: Membership, body: dict[str, Any]) -> dict[str, Any]:
        """The reply to a page's script that keeps its claim alive."""
        if not isinstance(review_id := body.get("review"), int):
            return {}
        seen = body.get("revision")
        edited = seen if body.get("edited") and isinstance(seen, int) else None
        is_kept = refresh_claim(member, review_id, edited)
        revision = member.reviews.filter(pk=review_id).values_list("revision", flat=True).first()
        return {"lost": not is_kept, "revision": revision}

    def save_decision(self, member: Membership, submission: Submission) -> dict[str, Any]:
        """Submit what a page's script sent, and give the reply."""
        return {"revision": submit_decision(member, submission).revision}

    def dispute_context(
        self, member: Membership, item: Item, *, may_settle: bool
    ) -> dict[str, Any]:
        """Anything more that `dispute_template` shows."""
        return {}

    def item_title(self, item: Item) -> str:
        """One line that stands for the item in a list."""
        return Truncator(item.document.text).chars(TITLE_LENGTH)

    def item_url(self, item: Item) -> str:
        """Empty unless an item has a page of its own, on which it can be labelled."""
        return ""

    def describe_disagreement(self, item: Item) -> str:
        """What people differ on, where their labels do not show it."""
        return ""
