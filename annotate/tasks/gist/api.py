"""A judgment and its gist in the API. Its proposal comes only with a claim."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext
from rest_framework import serializers

from annotate.api.endpoint import Shape, Spans
from annotate.blindness import show_outcome
from annotate.models import Item, Membership, Project
from annotate.models.decisions import MAX_WORDING_LENGTH
from annotate.tasks.base.api import Api
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.missing_details import missing_details
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.precedent.api import StoredTriageFields, describe_triage
from annotate.tasks.gist.search.find_judgments import list_judgments
from annotate.tasks.gist.wording.api import PublishedFields, describe_published, edits_field
from annotate.tasks.gist.wording.read_gist import MAX_SPANS


class JudgmentFields(Shape):
    citation = serializers.CharField(required=False)
    court = serializers.CharField(required=False)
    case_type = serializers.CharField(required=False)
    date = serializers.DateField(required=False)
    title = serializers.CharField(required=False)
    priority = serializers.FloatField(
        required=False, help_text="How likely it is to hold something worth publishing."
    )


class ClaimedJudgmentFields(StoredTriageFields):
    sentences = Spans(required=False)
    proposed_spans = Spans(required=False, help_text="Left out where it is labelled blind.")
    draft = serializers.CharField(required=False, help_text="A generated wording, if there is one.")


class GistSpansFields(Shape):
    spans = Spans(required=False)


class GistFields(GistSpansFields, PublishedFields, StoredTriageFields):
    missing_details = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="Why it has no court, number or date.",
    )


class JudgmentFilters(Shape):
    status = serializers.ChoiceField([one.value for one in Item.LISTED], required=False)
    words = serializers.CharField(
        required=False, max_length=200, help_text="Words or a statute, such as 刑法第271條."
    )
    within = serializers.ChoiceField(["gists"], required=False, help_text="Search gists only.")
    court = serializers.CharField(required=False, max_length=200)
    case_type = serializers.ChoiceField(Judgment.CaseType.choices, required=False)
    since = serializers.DateField(required=False)
    until = serializers.DateField(required=False)
    outcome = serializers.ChoiceField(GistLabel.values, required=False)
    order = serializers.ChoiceField(["priority"], required=False, help_text="The highest first.")
    keyword = serializers.CharField(required=False, max_length=200)
    law = serializers.CharField(required=False, max_length=200, help_text="Such as 刑法.")
    statute = serializers.CharField(
        required=False, max_length=200, help_text="One that the gist lists, such as 刑法第38條之1."
    )


class SelectionFields(Shape):
    courts = serializers.ListField(
        child=serializers.CharField(max_length=200),
        required=False,
        max_length=200,
        help_text="Take only these, such as 最高法院 or TPS. 地方法院 is every district court.",
    )
    case_types = serializers.ListField(
        child=serializers.ChoiceField(Judgment.CaseType.choices),
        required=False,
        help_text="Take only these.",
    )


class SentGistFields(Shape):
    spans = Spans(required=False, max_length=MAX_SPANS, help_text="A gist. Empty: it has none.")
    wording = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=MAX_WORDING_LENGTH,
        help_text="How the gist is to read. Without one, it is its spans in house style.",
    )
    edits = edits_field()
    generated = serializers.BooleanField(required=False, help_text="It began as a generated draft.")
    checked = serializers.BooleanField(
        required=False, help_text="You have seen what the fact check flags in the wording."
    )


class GistSettingsFields(Shape, serializers.ModelSerializer):
    class Meta:
        model = Project
        fields = ["favour_recall", "priority_first", "contested_first", "sign_off"]


class GistApi(Api):
    item_fields = JudgmentFields
    claimed_fields = ClaimedJudgmentFields
    detail_fields = GistFields
    compared_fields = GistSpansFields
    filter_fields = JudgmentFilters
    answer_fields = SentGistFields
    selection_fields = SelectionFields
    settings_fields = GistSettingsFields

    def describe_for_review(self, project: Project, item: Item) -> dict[str, Any]:
        judgment = item.judgment
        return self.describe_row(judgment) | {
            "text": judgment.text,
            "sentences": judgment.sentences,
        }

    def describe_proposal(self, project: Project, item: Item) -> dict[str, Any]:
        judgment = item.judgment
        draft = {"draft": judgment.draft} if project.draft_recipe and judgment.draft else {}
        return {"proposed_spans": judgment.proposed_spans, **draft, **describe_triage(judgment)}

    def describe_outcome(self, item: Item) -> dict[str, Any]:
        return {"spans": item.judgment.spans}

    def list_rows(self, member: Membership, asked: dict[str, Any]) -> QuerySet[Judgment]:
        judgments = list_judgments(member, asked).defer("sentences", "scores")
        return judgments.select_related("item__document")

    def describe_row(self, row: Judgment) -> dict[str, Any]:
        # Only the list's rows come with a priority.
        names = "citation", "court", "case_type", "date", "title", "priority"
        return {name: value for name in names if (value := getattr(row, name, None)) is not None}

    def describe_in_full(self, member: Membership, row: Judgment) -> dict[str, Any]:
        described = {"text": row.text, **describe_triage(row)}
        if reasons := missing_details(row):
            described["missing_details"] = list(map(gettext, reasons))
        if not show_outcome(member, row.item):
            return described
        outcome = {"label": row.item.label, "spans": row.spans}
        return described | outcome | describe_published(row)
