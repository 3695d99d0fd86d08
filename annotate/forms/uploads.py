from typing import Any

from django import forms
from django.core.files import File
from django.core.files.base import ContentFile
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotate.formats.limits import MAX_FILE_BYTES, MAX_TEXT_CHARACTERS, MEGABYTE


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class UploadForm(forms.Form):
    # The import reports on each file, an empty one too, so the form lets every one through.
    files = forms.Field(  # type: ignore[assignment]
        label=gettext_lazy("Files"),
        required=False,
        widget=ManyFilesInput({"data-most-bytes": MAX_FILE_BYTES, "data-most-files": 5000}),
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
        if (text := self.cleaned_data.get("text", "")).strip():
            files.append(ContentFile(text.encode("utf-8-sig"), _("Pasted text")))
        if not files and not self.errors:
            raise forms.ValidationError(_("Choose a file, or paste some text."))
        if sum(file.size for file in files) > MAX_FILE_BYTES:
            raise forms.ValidationError(
                _("One upload may hold %(most)d MB. Send the files in smaller batches.")
                % {"most": MAX_FILE_BYTES // MEGABYTE}
            )
        return {"files": files}


class ModelUploadForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("A ZIP file of one model"),
        widget=forms.FileInput(
            {"accept": ".zip", "data-most-bytes": MAX_FILE_BYTES, "data-most-files": 1}
        ),
    )
