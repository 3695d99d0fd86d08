from django import forms
from django.utils.translation import gettext_lazy as _

from annotate.actions.files.export_files import FORMATS, SCOPES


class LabelExportForm(forms.Form):
    scope = forms.ChoiceField(
        label=_("Which labels"), choices=SCOPES, initial="confirmed", widget=forms.RadioSelect
    )
    format = forms.ChoiceField(
        label=_("Format"), choices=FORMATS, initial="jsonl", widget=forms.RadioSelect
    )
