from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.utils.translation import gettext_lazy

from annotate.actions.people.rate_limits import (
    PASSWORDS_FOR_A_NAME,
    PASSWORDS_FOR_A_NAME_AND_ADDRESS,
    PASSWORDS_FROM_AN_ADDRESS,
)
from annotate.actions.refusals import TooOften
from annotate.models import User


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request
        name, address = self.cleaned_data.get("username"), self.request.META.get("REMOTE_ADDR")
        if self.errors:
            return self.cleaned_data
        # Counted before the password is checked, so that guesses sent at once all count.
        try:
            attempts = [
                PASSWORDS_FROM_AN_ADDRESS.spend(address),
                PASSWORDS_FOR_A_NAME_AND_ADDRESS.spend(name, address),
                PASSWORDS_FOR_A_NAME.spend(name),
            ]
        except TooOften as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        cleaned = super().clean()
        for attempt in attempts:
            attempt.delete()
        PASSWORDS_FOR_A_NAME_AND_ADDRESS.forgive(name, address)
        return cleaned


class NewAccountForm(UserCreationForm):
    class Meta(UserCreationForm.Meta):
        model = User


class TokenForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("What the token is for"), max_length=100)
