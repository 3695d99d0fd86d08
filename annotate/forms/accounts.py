from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.core.cache import cache
from django.utils.translation import gettext as _

from annotate.models import User
from models_app.digests import exact_digest

MOST_FAILURES = 10
PAUSE_SECONDS = 300


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request
        asker = f"{self.request.META.get('REMOTE_ADDR')} {self.cleaned_data.get('username')}"
        key = f"sign-in-{exact_digest(asker)}"
        if cache.get(key, 0) >= MOST_FAILURES:
            raise forms.ValidationError(_("Too many wrong passwords. Try again in five minutes."))
        try:
            cleaned = super().clean()
        except forms.ValidationError:
            cache.set(key, cache.get(key, 0) + 1, PAUSE_SECONDS)
            raise
        # A blank password raises nothing here, and must not wipe the count.
        if self.get_user():
            cache.delete(key)
        return cleaned


class NewAccountForm(UserCreationForm):
    class Meta(UserCreationForm.Meta):
        model = User
