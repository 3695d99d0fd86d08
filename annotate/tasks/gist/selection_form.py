from django import forms
from django.utils.translation import gettext_lazy as _

from annotate.tasks.gist.models import Judgment


class SelectionForm(forms.Form):
    """On the upload page. Its fields are those of `formats.selection.Selection`."""

    courts = forms.CharField(
        label=_("Courts"),
        help_text=_("Such as 最高法院, 臺北地方法院. Write 地方法院 for every district court."),
        required=False,
        max_length=2000,
    )
    case_types = forms.MultipleChoiceField(
        label=_("Case types"),
        choices=Judgment.CaseType.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def clean_courts(self) -> list[str]:
        return [courts] if (courts := self.cleaned_data["courts"]) else []
