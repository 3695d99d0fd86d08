from collections.abc import Iterator
from copy import copy
from typing import Any

from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from annotate.models import Membership, Project, Review
from annotate.tasks.base.reporting import Grouping, Reporting
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.training_form import TrainingForm


class GistReporting(Reporting):
    """The unit of agreement is the sentence."""

    yes_label, no_label = "gist", "not_gist"
    yes_title, no_title = _("Gist"), _("Not gist")
    compares_parts = True
    groupings = (
        Grouping("court", _("By court"), "judgment__court"),
        Grouping(
            "case_type", _("By case type"), "judgment__case_type", dict(Judgment.CaseType.choices)
        ),
    )
    items_title = _("Judgments")
    share_template = "gist/parts/agreement_share.html"
    score_title = "F1"
    training_title = _("Training and proposals")
    models_template = "gist/models.html"
    method_template = "gist/parts/agreement_method.html"

    def label_rows(self, answers: QuerySet[Review]) -> Iterator[list[object]]:
        yield ["item", "annotator", "label", "cluster"]
        compared = answers.filter(item__answers__gt=1)
        related = "user", "decision", "item__judgment", "item__document"
        for review in compared.select_related(*related).iterator(50):
            for number, mark in enumerate(review.item.judgment.marks(review.spans), 1):
                label = self.yes_label if mark else self.no_label
                yield [f"j{review.item_id}s{number}", review.user.username, label, review.item_id]

    def models_context(self, project: Project) -> dict[str, Any]:
        """The starter is left out, since nothing can be trained without it."""
        erased = set(project.erasures.values_list("versions", flat=True))
        kept = project.lineage.versions.filter(pruned=False)
        return {"know_erased": {one.pk for one in kept if one.pk in erased and not one.is_starter}}

    def training_form(self, admin: Membership, posted: QueryDict | None) -> BaseForm:
        return TrainingForm(posted, copy(admin.project), may_change_recipes=admin.user.is_superuser)

    def other_lineages(self, project: Project) -> list[int | None]:
        return [project.draft_lineage_id]
