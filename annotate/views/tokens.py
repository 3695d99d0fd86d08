from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotate.actions.people.api_tokens import issue_token, revoke_token
from annotate.forms.accounts import TokenForm
from annotate.members import user_of


def account(request: HttpRequest) -> HttpResponse:
    """The secret is shown in the answer to the form, so that no session ever stores it."""
    user, form = user_of(request), TokenForm(request.POST if request.method == "POST" else None)
    secret = issue_token(user, form.cleaned_data["name"]) if form.is_valid() else None
    context = {"form": TokenForm() if secret else form, "secret": secret}
    return render(
        request, "shared/accounts/account.html", context | {"tokens": user.tokens.order_by("pk")}
    )


@require_POST
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    revoke_token(get_object_or_404(user_of(request).tokens, pk=token_id))
    return redirect("account")
