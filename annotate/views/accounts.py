from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from annotate.actions.people.accept_link import accept_link, find_link
from annotate.actions.people.rate_limits import PASSWORD_CHANGES
from annotate.actions.record_event import record_event
from annotate.forms.accounts import NewAccountForm, SignInForm
from annotate.members import user_of
from annotate.models import Event, User
from models_app.problems import gettext_noop

sign_in = LoginView.as_view(
    template_name="shared/accounts/sign_in.html",
    authentication_form=SignInForm,
    extra_context={"anyone_exists": lambda: User.objects.filter(is_active=True).exists()},
)


@login_not_required
def link(request: HttpRequest, token: str) -> HttpResponse:
    found = find_link(token)
    if not found:
        return render(request, "shared/accounts/expired_link.html", status=410)
    if found.project and request.user.is_authenticated:
        is_member = found.project.memberships.filter(user=user_of(request)).exists()
        if request.method == "POST" and not is_member:
            accept_link(found, user_of(request))
            return redirect(found.project)
        return render(
            request, "shared/accounts/one_time_link.html", {"link": found, "is_member": is_member}
        )

    posted = request.POST if request.method == "POST" else None
    form = SetPasswordForm(found.user, posted) if found.user else NewAccountForm(posted)
    if not form.is_valid():
        return render(request, "shared/accounts/one_time_link.html", {"link": found, "form": form})
    user = form.save(commit=False)
    accept_link(found, user)
    login(request, user)
    return redirect(found.project or "home")


def password(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        PASSWORD_CHANGES.spend(request.user.pk)
    form = PasswordChangeForm(user_of(request), request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "shared/accounts/change_password.html", {"form": form})
    update_session_auth_hash(request, form.save())
    record_event(Event.Category.PEOPLE, user_of(request), gettext_noop("Changed their password."))
    messages.success(request, _("Your password is changed."))
    return redirect("home")
