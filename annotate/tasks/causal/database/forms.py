"""What the pages and the API accept as a question, a search, or a change to an event."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotate.forms.decisions import CommentField
from annotate.tasks.causal.database.neighbourhood import MOST_ANSWERS
from annotate.tasks.causal.database.questions import CAUSES, EFFECTS
from annotate.tasks.causal.formats.dates import day_number, read_date
from models_app.causal.events.event import LONGEST_NAME
from models_app.causal.plain_text import plain

JAPANESE = {"lang": "ja"}


class WordingField(CommentField):
    """What is typed or pasted is read as the documents are."""

    def to_python(self, value: Any) -> str:
        return plain(super().to_python(value)).strip()


class PeriodEndField(CommentField):
    def __init__(self, label: Any) -> None:
        widget = forms.TextInput({"placeholder": "YYYY-MM"})
        super().__init__(20, label=label, required=False, widget=widget)

    def to_python(self, value: Any) -> str:
        written = super().to_python(value)
        if written and not read_date(written):
            raise forms.ValidationError(_("Write a year, a month or a day, such as 2024-03."))
        return read_date(written)


def _key_field() -> forms.IntegerField:
    return forms.IntegerField(
        min_value=0, max_value=10**18, required=False, widget=forms.HiddenInput
    )


class DocumentFilterForm(forms.Form):
    since = PeriodEndField(gettext_lazy("Dated from"))
    until = PeriodEndField(gettext_lazy("Dated up to"))
    source = CommentField(
        1000,
        label=gettext_lazy("Source file"),
        required=False,
        widget=forms.TextInput({"list": "source-files"}),
    )

    def clean(self) -> dict[str, Any]:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and day_number(since) > day_number(until, "99"):
            self.add_error("until", _("The period ends before it begins."))
        return self.cleaned_data


class QuestionForm(DocumentFilterForm):
    direction = forms.ChoiceField(
        label=gettext_lazy("Question"),
        required=False,
        choices=[
            (EFFECTS, gettext_lazy("What does it lead to?")),
            (CAUSES, gettext_lazy("What leads to it?")),
        ],
    )
    about = WordingField(
        100, label=gettext_lazy("Word or clause"), required=False, widget=forms.TextInput(JAPANESE)
    )
    event = _key_field()
    other = _key_field()
    most = forms.IntegerField(
        min_value=1, max_value=MOST_ANSWERS, required=False, widget=forms.HiddenInput
    )

    field_order = ["about", "direction"]


class SearchForm(DocumentFilterForm):
    cause = WordingField(100, label=gettext_lazy("Word in the cause"), required=False)
    effect = WordingField(100, label=gettext_lazy("Word in the effect"), required=False)
    show = forms.ChoiceField(
        label=gettext_lazy("Show"),
        required=False,
        choices=[
            ("", gettext_lazy("Causal")),
            ("confirmed", gettext_lazy("Confirmed causal")),
            ("rejected", gettext_lazy("Confirmed not causal")),
            ("all", gettext_lazy("Every pair")),
        ],
    )
    least = forms.IntegerField(
        label=gettext_lazy("Least confidence, %"),
        min_value=0,
        max_value=100,
        required=False,
        widget=forms.NumberInput({"placeholder": 50}),
    )

    field_order = ["cause", "effect", "show", "least"]


class EventNameForm(forms.Form):
    name = WordingField(LONGEST_NAME, label=gettext_lazy("Name"))


class SplitForm(EventNameForm):
    word = WordingField(100, label=gettext_lazy("Word"))
