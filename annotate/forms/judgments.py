from unicodedata import normalize

from django import forms
from django.db.models import Q, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from annotate.models import Item, Judgment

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
    words = forms.CharField(label=_("Citation or title"), required=False, max_length=200)
    court = forms.ChoiceField(label=_("Court"), required=False)
    case_type = forms.ChoiceField(
        label=_("Case type"), required=False, choices=[*ANY, *Judgment.CaseType.choices]
    )
    since = forms.DateField(
        label=_("From"), required=False, widget=forms.DateInput({"type": "date"})
    )
    until = forms.DateField(label=_("To"), required=False, widget=forms.DateInput({"type": "date"}))
    status = forms.ChoiceField(
        label=_("Status"), required=False, choices=[*ANY, *((one, one.label) for one in LISTED)]
    )

    def __init__(self, judgments: QuerySet[Judgment], asked: QueryDict) -> None:
        super().__init__(asked, label_suffix="")
        self.judgments = judgments
        courts = judgments.exclude(court="").order_by("court").values_list("court", "court")
        self.fields["court"].choices = [*ANY, *courts.distinct()]  # type: ignore[attr-defined]

    def matches(self) -> QuerySet[Judgment]:
        if not self.is_valid():
            return self.judgments.none()
        asked = self.cleaned_data
        found = self.judgments.filter(**{LOOKUPS[k]: asked[k] for k in LOOKUPS if asked[k]})
        for word in normalize("NFKC", asked["words"]).split():
            spellings = {word, word.replace("台", "臺"), word.replace("臺", "台")}
            either = Q()
            for spelling in spellings:
                either |= Q(citation__contains=spelling) | Q(title__contains=spelling)
            found = found.filter(either)
        return found
