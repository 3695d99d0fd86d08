from django import forms
from django.db.models import Exists, OuterRef, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from annotate.forms.decisions import CommentField
from annotate.models import Item, Membership
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.listing.date_fields import SinceField, UntilField
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.search.find_judgments import matching_judgments

ANY = [("", _("Any"))]


class JudgmentFilter(forms.Form):
    words = CommentField(
        label=_("Words, statute or case number"),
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
    since = SinceField(label=_("From date"), required=False)
    until = UntilField(label=_("To date"), required=False)
    status = forms.ChoiceField(
        label=_("Status"),
        required=False,
        choices=[*ANY, *((one, one.label) for one in Item.LISTED)],
    )
    outcome = forms.ChoiceField(label=_("Gist"), required=False, choices=[*ANY, *GistLabel.choices])
    order = forms.ChoiceField(
        label=_("Sort by"),
        required=False,
        choices=[("", _("Order of import")), ("priority", _("Priority"))],
    )
    # The archive's, for a digest of what it shows.
    keyword = CommentField(200, required=False, widget=forms.HiddenInput)
    law = CommentField(200, required=False, widget=forms.HiddenInput)
    statute = CommentField(200, required=False, widget=forms.HiddenInput)

    def __init__(self, member: Membership, asked: QueryDict) -> None:
        super().__init__(asked, label_suffix="")
        self.member = member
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
            return Judgment.objects.none()
        return matching_judgments(self.member, self.cleaned_data)
