"""What every response shares: who may ask, how a refusal reads, and which scripts may run."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from annotate.actions.refusals import Refusal, Stale
from annotate.views.access import back

POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
MOST_ANONYMOUS_BYTES = 64_000
Handler = Callable[[HttpRequest], HttpResponse]


def only_own_scripts(get_response: Handler) -> Handler:
    def add_policy(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        # Answers change with every decision, so Back must not show an old page.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return add_policy


def api_on_first_use(get_response: Handler) -> Handler:
    """Its libraries would add a third to the memory of a server whose people never use it."""

    def route(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith("/api/"):
            request.urlconf = settings.API_URLCONF
        return get_response(request)

    return route


def wants_json(request: HttpRequest) -> bool:
    return request.content_type == "application/json"


class SignInRequired(LoginRequiredMiddleware):
    """A script or a fragment gets no sign-in page to put inside a card."""

    def process_view(self, request: HttpRequest, *view: Any) -> Any:
        """Runs before the CSRF check, which would read a stranger's whole upload."""
        if refusal := super().process_view(request, *view):
            return refusal
        # The API checks a token before it reads anything.
        if hasattr(request, "urlconf"):
            return None
        size = int(request.META.get("CONTENT_LENGTH") or 0)
        if size > MOST_ANONYMOUS_BYTES and not request.user.is_authenticated:
            return HttpResponse(_("This request is too large."), "text/plain", status=413)
        return None

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if wants_json(request):
            return JsonResponse({"error": _("You are signed out.")}, status=401)
        if request.headers.get("HX-Request"):
            return HttpResponseClientRefresh()
        return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")


class ExplainRefusals(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if wants_json(request):
            return _as_json(error)
        if not isinstance(error, Refusal):
            return None
        messages.error(request, str(error))
        return back(request, "home")


def _as_json(error: Exception) -> JsonResponse | None:
    if isinstance(error, Refusal):
        return JsonResponse({"error": str(error)}, status=409 if isinstance(error, Stale) else 400)
    if isinstance(error, Http404 | PermissionDenied):
        return JsonResponse({"error": _("This item is gone, or no longer yours.")}, status=404)
    return None
