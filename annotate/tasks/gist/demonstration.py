"""Five judgments to review, three whose gists are in a digest, and one in dispute."""

import re
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotate.blindness import note_outcomes_shown
from annotate.dates import site_date
from annotate.models import Item, Membership, Project
from annotate.sample_texts import DEMONSTRATION, SAMPLES
from annotate.tasks.base.demonstration import Demonstration, TourStop
from annotate.tasks.gist.digest import edit_issue

DIGEST_TITLE = "虛構裁判要旨選輯（示範）"


class GistDemonstration(Demonstration):
    name = gettext_lazy("Demo: fictional judgments")
    files = [*sorted(SAMPLES.glob("judgments/*.txt")), *sorted(DEMONSTRATION.glob("*.txt"))]
    answers_file = DEMONSTRATION / "gist_answers.jsonl"

    def find_item(self, project: Project, row: dict[str, Any]) -> Item | None:
        return project.items.filter(document__source=row["source"]).first()

    def read_answer(self, item: Item, answer: dict[str, Any]) -> dict[str, Any]:
        """An answer quotes the first and last words of its passage, which a line break may part."""
        first, last = (r"\s*".join(map(re.escape, answer[end])) for end in ("from", "to"))
        passage = next(re.finditer(f"{first}.*?{last}", item.document.text, re.DOTALL))
        return {"spans": [passage.span()]}

    def follow_answers(self, sample: Membership) -> None:
        # As for a person, a gist is hidden until they have compared their answer with the other.
        note_outcomes_shown(sample)
        approved = edit_issue.new_judgments(sample).filter(item__reviews__user=sample.user)
        if keys := list(approved.values_list("pk", flat=True)):
            issue = edit_issue.create_issue(sample, DIGEST_TITLE, site_date(), keys)
            edit_issue.mark_issue_sent(sample, issue)

    def tour(self, admin: Membership) -> list[TourStop]:
        keys, issue = [admin.project_id], edit_issue.list_issues(admin).last()
        return [
            TourStop(
                reverse("review", args=keys),
                _("Review a judgment"),
                _("The model has highlighted a gist. Change it if you like, and approve it."),
            ),
            TourStop(
                issue.get_absolute_url() if issue else reverse("digest_issues", args=keys),
                _("Read a finished digest"),
                _("Approved gists with their statutes, to print or as a Word document."),
            ),
            TourStop(
                reverse("disputes", args=keys),
                _("Settle a dispute"),
                _("Two answers differ on where a gist ends, and you decide."),
            ),
        ]

    def delete_protected_rows(self, project: Project) -> None:
        project.erasures.all().delete()
