import json
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _

from annotate.actions.decisions.submit_decision import MOST_REPLACED
from annotate.actions.refusals import Refusal
from annotate.models import Project
from annotate.models.decisions import MAX_COMMENT_LENGTH, MAX_WORDING_LENGTH, MOST_SECONDS
from annotate.tasks.base.answers import SentAnswer, Submission

MAX_JSON_BYTES = 200_000
# What always fits a 64-bit column.
MOST_DIGITS = 18


def parse_json(text: str | bytes) -> Any:
    if len(text) > MAX_JSON_BYTES:
        raise Refusal(_("The request is too large."))
    try:
        return json.loads(text, parse_int=_whole_number)
    except (ValueError, RecursionError) as error:
        raise Refusal(_("The request is not valid JSON.")) from error


def _whole_number(digits: str) -> int:
    if len(digits) > MOST_DIGITS:
        raise Refusal(_("A number in the request is too large."))
    return int(digits)


def json_object(request: HttpRequest) -> dict[str, Any]:
    if not isinstance(body := parse_json(request.body), dict):
        raise Refusal(_("The request must be a JSON object."))
    return body


def cleaned_or_refused(form: forms.Form) -> dict[str, Any]:
    """For a form that no page shows again: its errors become a refusal."""
    if not form.is_valid():
        errors = form.errors.items()
        raise Refusal(" ".join(f"{form[name].label}: {found[0]}" for name, found in errors))
    return form.cleaned_data


class CommentField(forms.CharField):
    def __init__(self, max_length: int = MAX_COMMENT_LENGTH, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)

    def to_python(self, value: Any) -> str:
        if not isinstance(value, str | None):
            raise forms.ValidationError(_("This must be text."))
        # A browser can send half of a surrogate pair, which no database stores.
        return (super().to_python(value) or "").encode(errors="replace").decode()


class KeysField(forms.Field):
    def to_python(self, value: Any) -> list[UUID]:
        if not isinstance(value, list | None) or len(value or ()) > MOST_REPLACED:
            raise forms.ValidationError(_("This must be a short list of keys."))
        return [forms.UUIDField().clean(str(key)) for key in value or ()]


class SkippedItemForm(forms.Form):
    item = forms.IntegerField(required=False, min_value=1, max_value=10**MOST_DIGITS)


class WordingForm(forms.Form):
    wording = CommentField(MAX_WORDING_LENGTH, required=False)


class AnswerForm(WordingForm):
    label = CommentField(required=False)
    generated = forms.BooleanField(required=False)
    checked = forms.BooleanField(required=False)


class SubmissionForm(AnswerForm):
    action = CommentField()
    key = forms.UUIDField()
    revision = forms.IntegerField(min_value=0)
    replaces = KeysField(required=False)
    seconds = forms.FloatField(min_value=0, required=False)
    comment = CommentField(required=False)
    unsure = forms.BooleanField(required=False)

    def submission(self, project: Project, review_id: int) -> Submission:
        fields = cleaned_or_refused(self)
        fields["seconds"] = min(fields["seconds"] or 0, MOST_SECONDS)
        extras = {name: self.data.get(name) for name in project.task.answers.own_fields}
        fields |= {name: self.data.get(name) for name in ("spans", "edits")}
        return Submission(review_id, **fields, extras=extras)


class SettlementForm(AnswerForm):
    seen = forms.IntegerField()
    spans = forms.CharField(required=False)
    edits = forms.CharField(required=False)

    def settlement(self) -> tuple[int, SentAnswer]:
        """The last decision that the page had seen, and the answer."""
        fields = dict(cleaned_or_refused(self))
        for name in ("spans", "edits"):
            fields[name] = parse_json(fields[name]) if fields[name] else None
        return fields.pop("seen"), SentAnswer(**fields)


class MessageForm(forms.Form):
    text = CommentField()
