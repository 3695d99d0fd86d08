from copy import copy
from typing import Any

from django.forms import BaseForm
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from annotate.models import Membership, Project
from annotate.tasks.base.reporting import Grouping, Reporting
from annotate.tasks.causal.forms import MiningForm


class CausalReporting(Reporting):
    yes_label, no_label = "causal", "not_causal"
    yes_title, no_title = _("Causal"), _("Not causal")
    groupings = (Grouping("connective", _("By connective"), "pair__family"),)
    training_title = _("Mining and queue")
    models_template = "causal/models.html"
    frozen_set_template = "causal/evaluation_actions.html"
    method_template = "causal/parts/agreement_method.html"

    def models_context(self, project: Project) -> dict[str, Any]:
        runs = project.runs.select_related("job").defer("rounds", "examples")
        return {"runs": runs.order_by("-number")}

    def training_form(self, admin: Membership, posted: QueryDict | None) -> BaseForm:
        return MiningForm(posted, instance=copy(admin.project))
