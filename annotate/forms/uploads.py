from typing import TYPE_CHECKING, Any

from django import forms
from django.core.files import File
from django.core.files.base import ContentFile
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotate.actions.files.upload_files import require_within_limit
from annotate.actions.refusals import Refusal
from annotate.formats.column_replies import ABOVE, FILE, NOBODY, with_replies
from annotate.formats.ignored_files import is_ignored_file
from annotate.formats.limits import MAX_FILE_BYTES, MAX_TEXT_CHARACTERS
from annotate.formats.rows import field_name, is_known_field
from annotate.models import Project

if TYPE_CHECKING:
    from annotate.formats.previews import TablePreview

MOST = {"data-most-bytes": MAX_FILE_BYTES, "data-most-files": 5000}
COMMON_COLUMNS = {
    "id": gettext_lazy("Id"),
    "annotator": gettext_lazy("Annotator"),
    "label": gettext_lazy("Label"),
}
UNNAMED = {
    ABOVE: gettext_lazy("The person named above it, as with merged cells"),
    FILE: gettext_lazy("The person whom its file or sheet is named after"),
    NOBODY: gettext_lazy("Nobody: it is an agreed label. Where two differ, neither is taken."),
}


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
        files += (
            one for one in self.cleaned_data.get("folder") or [] if not is_ignored_file(one.name)
        )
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
    """`doubted` has the column of each doubt, or "" for one about labels that name nobody."""

    def __init__(
        self, project: Project, table: "TablePreview", doubted: list[str], posted: QueryDict | None
    ) -> None:
        super().__init__(posted, label_suffix="")
        self.project = project
        self.meanings = {**project.task.importing.columns, **COMMON_COLUMNS}
        headers = [one for one in dict.fromkeys([*table.header, *doubted]) if one]
        for name, label in self.meanings.items():
            found = table.column_for(name) or (table.column_for("item") if name == "id" else "")
            self.fields[name] = forms.ChoiceField(
                label=label,
                choices=[("", "–"), *_choices(headers)],
                required=False,
                # Nothing is chosen for the person where the file leaves a doubt.
                initial="" if found in doubted else found,
            )
        self._add_boxes(
            "people",
            _("Columns that each hold one person's labels"),
            [one for one in headers if not is_known_field(field_name(one))],
        )
        self._add_boxes("ignore", _("Columns to leave out"), [x for x in headers if x in doubted])
        self.fields["unnamed"] = forms.ChoiceField(
            label=_("Whose is a label with no name?"),
            choices=UNNAMED,
            required=False,
            widget=forms.RadioSelect,
        )

    def _add_boxes(self, name: str, label: str, headers: list[str]) -> None:
        if headers:
            self.fields[name] = forms.MultipleChoiceField(
                label=label,
                choices=_choices(headers),
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    def column_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in self.meanings]

    def questions(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.meanings]

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        chosen = {name: given[name] for name in self.meanings if given.get(name)}
        used = [*chosen.values(), *given.get("people", ()), *given.get("ignore", ())]
        if len(set(used)) < len(used):
            raise forms.ValidationError(_("A column can hold only one thing."))
        if self.errors:
            return given
        replies, importing = self.replies(), self.project.task.importing
        needed = importing.reader(self.project).wanted_headers(replies)
        if not any({*chosen, *filter(replies.get, replies)} >= set(names) for names in needed):
            raise forms.ValidationError(importing.text_column_needed)
        return given

    def replies(self) -> dict[str, str]:
        """Only what was changed, so that another table of the upload keeps the columns it names."""
        given = self.cleaned_data
        changed = {name: given[name] for name in self.changed_data if name in self.meanings}
        people, ignore = given.get("people", ()), given.get("ignore", ())
        return with_replies(changed, people, ignore, given["unnamed"])


def _choices(headers: list[str]) -> list[tuple[str, str]]:
    return [(header, header[:40]) for header in headers]


class ModelUploadForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("A ZIP file of one model"),
        widget=forms.FileInput(
            {"accept": ".zip", "data-most-bytes": MAX_FILE_BYTES, "data-most-files": 1}
        ),
    )
