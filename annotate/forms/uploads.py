from typing import TYPE_CHECKING, Any

from django import forms
from django.core.files import File
from django.core.files.base import ContentFile
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotate.actions.refusals import Refusal
from annotate.formats.limits import MAX_FILE_BYTES, MAX_TEXT_CHARACTERS, MEGABYTE
from annotate.formats.litter import is_litter
from annotate.models import Project

if TYPE_CHECKING:
    from annotate.formats.previews import Preview

MOST = {"data-most-bytes": MAX_FILE_BYTES, "data-most-files": 5000}
FIELDS = {
    "gist": {
        "text": gettext_lazy("Full text"),
        "gist": gettext_lazy("Official gist"),
        "court": gettext_lazy("Court"),
        "number": gettext_lazy("Case number"),
        "date": gettext_lazy("Date"),
        "title": gettext_lazy("Title"),
        "spans": gettext_lazy("Spans"),
    },
    "causal": {
        "text": gettext_lazy("Text"),
        "cause": gettext_lazy("Cause"),
        "connective": gettext_lazy("Connective"),
        "effect": gettext_lazy("Effect"),
    },
}
EITHER = {
    "id": gettext_lazy("Id"),
    "annotator": gettext_lazy("Annotator"),
    "label": gettext_lazy("Label"),
}


def require_within_limit(files: list[File]) -> None:
    if sum(file.size for file in files) > MAX_FILE_BYTES:
        text = _("One upload may hold %(most)d MB. Send the files in smaller batches.")
        raise Refusal(text % {"most": MAX_FILE_BYTES // MEGABYTE})


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class UploadForm(forms.Form):
    # The import reports on each file, an empty one too, so the form lets every one through.
    files = forms.Field(  # type: ignore[assignment]
        label=gettext_lazy("Files"),
        required=False,
        widget=ManyFilesInput(MOST),
    )
    folder = forms.Field(
        label=gettext_lazy("Or a folder"),
        required=False,
        widget=ManyFilesInput({**MOST, "webkitdirectory": True}),
    )
    text = forms.CharField(
        label=gettext_lazy("Or paste the text"),
        required=False,
        strip=False,
        max_length=MAX_TEXT_CHARACTERS,
        widget=forms.Textarea({"rows": 8}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # With this attribute, a browser cuts a long paste short without a word.
        del self.fields["text"].widget.attrs["maxlength"]

    def clean(self) -> dict[str, Any]:
        files: list[File] = list(self.cleaned_data.get("files") or [])
        files += (one for one in self.cleaned_data.get("folder") or [] if not is_litter(one.name))
        if (text := self.cleaned_data.get("text", "")).strip():
            files.append(ContentFile(text.encode("utf-8-sig"), _("Pasted text")))
        if not files and not self.errors:
            raise forms.ValidationError(_("Choose a file, or paste some text."))
        try:
            require_within_limit(files)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return {"files": files}


class ColumnsForm(forms.Form):
    def __init__(
        self,
        project: Project,
        table: "Preview",
        needed: list[tuple[str, ...]],
        posted: QueryDict | None,
    ) -> None:
        super().__init__(posted, label_suffix="")
        self.needed, self.is_gist = needed, project.is_gist
        choices = [("", "–"), *((cell, cell[:40]) for cell in dict.fromkeys(table.header) if cell)]
        for name, label in (FIELDS[project.kind] | EITHER).items():
            found = table.column_for(name) or (table.column_for("item") if name == "id" else "")
            self.fields[name] = forms.ChoiceField(
                label=label, choices=choices, required=False, initial=found
            )

    def clean(self) -> dict[str, Any]:
        chosen = {name: column for name, column in self.cleaned_data.items() if column}
        if len(set(chosen.values())) < len(chosen):
            raise forms.ValidationError(_("A column can hold only one thing."))
        if not any(chosen.keys() >= set(fields) for fields in self.needed):
            raise forms.ValidationError(
                _("Choose the column of the full text.")
                if self.is_gist
                else _("Choose the column of the text, or those of the cause and the effect.")
            )
        return self.cleaned_data

    def changes(self) -> dict[str, str]:
        """Only these, so that another table of the upload keeps the columns that it names."""
        return {name: self.cleaned_data[name] for name in self.changed_data}


class ModelUploadForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("A ZIP file of one model"),
        widget=forms.FileInput(
            {"accept": ".zip", "data-most-bytes": MAX_FILE_BYTES, "data-most-files": 1}
        ),
    )
