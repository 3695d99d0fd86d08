"""News of an invented town: enough answers for a kappa and a quick update, and pairs left over."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotate.models import Item, Membership
from annotate.sample_texts import DEMONSTRATION
from annotate.tasks.base.demonstration import Demonstration, TourStop

# Many of the sample sentences follow from it.
GRAPH_TOPIC = "台風"


class CausalDemonstration(Demonstration):
    name = gettext_lazy("Demo: fictional causal pairs")
    files = [DEMONSTRATION / "corpus.jsonl"]
    answers_file = DEMONSTRATION / "pair_answers.jsonl"

    def read_answer(self, item: Item, answer: dict[str, Any]) -> dict[str, Any]:
        return {"label": answer["label"], "extras": {"reason": answer.get("reason")}}

    def tour(self, admin: Membership) -> list[TourStop]:
        keys = [admin.project_id]
        return [
            TourStop(
                reverse("review", args=keys),
                _("Label some pairs"),
                _("One key answers a card. Every ten answers train a new version."),
            ),
            TourStop(
                reverse("question", args=keys, query={"about": GRAPH_TOPIC}),
                _("Follow the causal graph"),
                _("What a typhoon leads to, with the sentences that say so."),
            ),
            TourStop(
                reverse("agreement", args=keys),
                _("See how far the answers agree"),
                _("Kappa and its interval, computed from the sample answers."),
            ),
            TourStop(
                reverse("models", args=keys),
                _("See what the model learnt"),
                _("A version trained here on the sample answers, compared with the starter."),
            ),
        ]
