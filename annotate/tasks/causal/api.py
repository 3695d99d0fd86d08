"""A pair in the API."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from annotate.actions.versions.predict_text import require_no_set_to_label
from annotate.api.endpoint import Key, Shape
from annotate.blindness import note_outcomes_shown
from annotate.models import Item, Membership, Project
from annotate.tasks.base.api import Api
from annotate.tasks.causal.database.pairs import matching_pairs
from annotate.tasks.causal.drawing import DEFAULT_MIX, MOST_OF_A_CONNECTIVE
from annotate.tasks.causal.reasons import Reason
from models_app.causal.pairs import CONNECTIVES


class PairFields(Shape):
    cause = serializers.CharField(required=False)
    connective = serializers.CharField(required=False)
    effect = serializers.CharField(required=False)
    sentence = serializers.CharField(required=False)


class PairFilters(Shape):
    cause = serializers.CharField(default="", max_length=100, help_text="A word in a pair's cause.")
    effect = serializers.CharField(default="", max_length=100, help_text="A word in its effect.")


class PairDecisionFields(Shape):
    cause = serializers.ListField(
        child=Key(), required=False, help_text="With `recut`: a start and an end in `sentence`."
    )
    effect = serializers.ListField(child=Key(), required=False, help_text="The same.")
    reason = serializers.ChoiceField(
        Reason.values, required=False, allow_blank=True, help_text="With the label `not_causal`."
    )


class MixFields(Shape):
    mix = serializers.DictField(
        child=serializers.IntegerField(min_value=0, max_value=MOST_OF_A_CONNECTIVE),
        default=DEFAULT_MIX,
        help_text="Pairs of から, ので and ため.",
    )


class CausalSettingsFields(Shape, serializers.ModelSerializer):
    connectives = serializers.ListField(
        child=serializers.ChoiceField(CONNECTIVES), min_length=1, max_length=len(CONNECTIVES)
    )

    class Meta:
        model = Project
        fields = ["meaning", "connectives", "queue_order"]


class CausalApi(Api):
    item_fields = PairFields
    filter_fields = PairFilters
    decision_fields = PairDecisionFields
    draw_fields = MixFields
    settings_fields = CausalSettingsFields

    def describe_for_review(self, project: Project, item: Item) -> dict[str, Any]:
        pair = item.pair
        # A script gets the clauses as they stand in the sentence.
        clauses = pair.clauses
        shown = pair.shown_in(project) | {"cause": clauses.cause, "effect": clauses.effect}
        return shown | ({"sentence": pair.wording(pair.sentence)} if "connective" in shown else {})

    def list_rows(self, member: Membership, asked: dict[str, Any]) -> QuerySet[Any]:
        require_no_set_to_label(member)
        # This list gives every item with its status, so it cannot leave any out.
        note_outcomes_shown(member, member.project.items.filter(evaluation=None))
        pairs = matching_pairs(member, asked.get("cause", ""), asked.get("effect", ""), "all", None)
        status = {"item__status": asked["status"]} if "status" in asked else {}
        return pairs.filter(**status).order_by("pk")

    def describe_row(self, row: Any) -> dict[str, Any]:
        known = {"label": row.item.label or None, "probability": row.probability}
        described = {name: value for name, value in known.items() if value is not None}
        return described | vars(row.clauses) | {"sentence": row.wording(row.sentence)}

    def describe_in_full(self, member: Membership, row: Any) -> dict[str, Any]:
        return {}
