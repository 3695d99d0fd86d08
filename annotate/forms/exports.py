from django import forms
from django.utils.translation import gettext_lazy as _

FORMATS = {
    "jsonl": _("JSON Lines, for datasets.load_dataset and other programs"),
    "csv": "CSV",
    "xlsx": "Excel",
    "label_studio": _("Label Studio JSON, with its labelling configuration"),
    "doccano": "doccano JSONL",
}
SCOPES = {"confirmed": _("Confirmed labels only"), "everyone": _("Every person's answers")}


class LabelExportForm(forms.Form):
    scope = forms.ChoiceField(
        label=_("Which labels"), choices=SCOPES, initial="confirmed", widget=forms.RadioSelect
    )
    format = forms.ChoiceField(
        label=_("Format"), choices=FORMATS, initial="jsonl", widget=forms.RadioSelect
    )
