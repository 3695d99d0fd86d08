import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotate.tasks.gist.withdrawn.request_erasures import MOST_ERASED
from annotate.tasks.gist.withdrawn.stage_list import MOST_BYTES

COLUMNS = {"id": _("Id"), "court": _("Court"), "number": _("Case number"), "date": _("Date")}


class ListUploadForm(forms.Form):
    file = forms.FileField(
        label=_("The list"),
        widget=forms.FileInput({"data-most-bytes": MOST_BYTES, "data-most-files": 1}),
    )


class ListColumnsForm(forms.Form):
    def __init__(self, header: list[str], chosen: dict[str, Any]) -> None:
        super().__init__(chosen, label_suffix="")
        choices = [("", "–"), *((title, title[:40]) for title in header)]
        for name, label in COLUMNS.items():
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)


def chosen_keys(fields: list[str]) -> list[int]:
    """A field holds many, since a form may have only a thousand fields."""
    return [int(key) for key in re.findall(r"\b[0-9]{1,18}\b", " ".join(fields))[:MOST_ERASED]]
