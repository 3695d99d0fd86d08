from django import forms
from django.db.models import Exists, F, OuterRef, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from annotate.blindness import (
    DECIDED,
    answers_with_hidden_outcome,
    items_not_awaiting,
    unfinished_evaluation_sets,
)
from annotate.forms.decisions import CommentField
from annotate.models import Item, Membership
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.search.index import GIST, TEXT, judgments_containing

ANY = [("", _("Any"))]
LISTED = [*Item.VOTED, Item.Status.OFFICIAL, Item.Status.SUPERSEDED]
LOOKUPS = {
    "court": "court",
    "case_type": "case_type",
    "since": "date__gte",
    "until": "date__lte",
    "status": "item__status",
}


class JudgmentFilter(forms.Form):
    words = CommentField(
        label=_("Words or statute"),
        required=False,
        max_length=200,
        widget=forms.TextInput(
            {"placeholder": "刑法第271條 故意", "lang": "zh-Hant", "data-key": "/"}
        ),
    )
    within = forms.ChoiceField(
        label=_("Search in"),
        required=False,
        choices=[("", _("Full texts")), ("gists", _("Approved gists"))],
    )
    court = forms.ChoiceField(label=_("Court"), required=False)
    case_type = forms.ChoiceField(
        label=_("Case type"), required=False, choices=[*ANY, *Judgment.CaseType.choices]
    )
    since = forms.DateField(
        label=_("From date"), required=False, widget=forms.DateInput({"type": "date"})
    )
    until = forms.DateField(
        label=_("To date"), required=False, widget=forms.DateInput({"type": "date"})
    )
    status = forms.ChoiceField(
        label=_("Status"), required=False, choices=[*ANY, *((one, one.label) for one in LISTED)]
    )

    def __init__(self, member: Membership, asked: QueryDict) -> None:
        super().__init__(asked, label_suffix="")
        self.member = member
        listed = Judgment.objects.exclude(item__status=Item.Status.CHECK)
        self.judgments = listed.exclude(item__evaluation__in=unfinished_evaluation_sets(member))
        # Each court of the site is looked for once, since a project may have 100,000 judgments.
        known = Judgment.objects.exclude(court="").order_by("court").values_list("court", flat=True)
        courts = [one for one in known.distinct() if self._has(one)]
        self.fields["court"].choices = [*ANY, *zip(courts, courts, strict=True)]  # type: ignore[attr-defined]

    def _has(self, court: str) -> bool:
        ours = Item.objects.filter(pk=OuterRef("pk"), project=self.member.project_id)
        return Judgment.objects.filter(Exists(ours), court=court).exists()

    @property
    def in_gists(self) -> bool:
        return self.is_valid() and self.cleaned_data["within"] == "gists"

    def matches(self) -> QuerySet[Judgment]:
        if not self.is_valid():
            return self.judgments.none()
        asked = self.cleaned_data
        found = self.judgments.filter(**{LOOKUPS[k]: asked[k] for k in LOOKUPS if asked[k]})
        if self.in_gists or asked["status"] in DECIDED:
            # Being found, or not, would tell whether the others agreed.
            found = found.exclude(pk__in=answers_with_hidden_outcome(self.member).values("item"))
        if self.in_gists:
            settled = items_not_awaiting(self.member).filter(
                pk=OuterRef("pk"), label=GistLabel.GIST
            )
            found = found.filter(Exists(settled))
        if not asked["words"]:
            return found.filter(item__project=self.member.project_id)
        # Adding 0 keeps SQLite from walking every item of the project.
        found = found.alias(within=F("item__project") + 0).filter(within=self.member.project_id)
        part = GIST if self.in_gists else TEXT
        return judgments_containing(found, self.member.project_id, asked["words"], part)
