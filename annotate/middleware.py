"""What every request shares: who may ask and how much, how a refusal reads, and the time zone."""

from collections.abc import Callable
from contextlib import suppress
from datetime import tzinfo
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from annotate.actions.refusals import Gone, Refusal, Stale
from annotate.dates import in_reader_zone
from annotate.members import NotAMember
from annotate.views.access import redirect_back
from annotate.views.errors import error_response, explain_full_disk, is_api, is_fragment, wants_json
from models_app.problems import Problem, spell_out

POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
MOST_ANONYMOUS_BYTES = 64_000
# Decoding takes 80 times the size in memory. Forms for longer text are multipart, which does not.
MOST_URL_ENCODED_BYTES = 1_000_000
Handler = Callable[[HttpRequest], HttpResponse]
_known_zones = cache(available_timezones)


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
        if is_api(request):
            request.urlconf = settings.API_URLCONF
        return get_response(request)

    return route


def limit_url_encoded_forms(get_response: Handler) -> Handler:
    def check_size(request: HttpRequest) -> HttpResponse:
        encoded = request.content_type == "application/x-www-form-urlencoded"
        if not encoded or _size(request) <= MOST_URL_ENCODED_BYTES:
            return get_response(request)
        reason = _(
            "A URL-encoded form may hold %(most)d MB. Nothing was saved. Send longer text as a "
            "file, or as multipart/form-data."
        ) % {"most": MOST_URL_ENCODED_BYTES // 10**6}
        return error_response(request, 413, _("Request refused"), reason)

    return check_size


def _size(request: HttpRequest) -> int:
    return int(request.META.get("CONTENT_LENGTH") or 0)


def use_reader_time_zone(get_response: Handler) -> Handler:
    """The API and the files that it gives stay in the site's zone."""

    def activate(request: HttpRequest) -> HttpResponse:
        zone = None if is_api(request) else _zone_of(request.COOKIES.get("time_zone", ""))
        if not zone:
            return get_response(request)
        with in_reader_zone(zone):
            return get_response(request)

    return activate


def _zone_of(cookie: str) -> tzinfo | None:
    """From `time_zone.js`, which adds the offset since a server may not know the zone's name."""
    name, _bar, minutes_east = cookie.partition("|")
    if name in _known_zones():
        return ZoneInfo(name)
    with suppress(ValueError, OverflowError):
        return timezone.get_fixed_timezone(int(minutes_east))
    return None


class SignInRequired(LoginRequiredMiddleware):
    """A script or a fragment gets no sign-in page to put inside a card."""

    def process_view(self, request: HttpRequest, *view: Any) -> Any:
        """Runs before the CSRF check, which would read a stranger's whole upload."""
        if refusal := super().process_view(request, *view):
            return refusal
        # The API checks a token before it reads anything.
        if hasattr(request, "urlconf"):
            return None
        if _size(request) > MOST_ANONYMOUS_BYTES and not request.user.is_authenticated:
            return HttpResponse(_("This request is too large."), "text/plain", status=413)
        return None

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if wants_json(request):
            return JsonResponse({"error": _("You are signed out.")}, status=401)
        if is_fragment(request):
            return HttpResponseClientRefresh()
        return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")


class ExplainRefusals(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if response := explain_full_disk(request, error):
            return response
        if isinstance(error, Problem):
            error = Refusal(spell_out(error.note, _))
        if wants_json(request):
            return _as_json(error)
        if not isinstance(error, Refusal):
            return None
        if is_fragment(request):
            return error_response(request, 400, _("Request refused"), str(error))
        messages.error(request, str(error))
        return redirect_back(request, "home")


def _as_json(error: Exception) -> JsonResponse | None:
    if isinstance(error, Refusal) and not isinstance(error, Gone):
        return JsonResponse({"error": str(error)}, status=409 if isinstance(error, Stale) else 400)
    if isinstance(error, NotAMember):
        reason = _("You are no longer a member of this project. Ask its admin to invite you again.")
        return JsonResponse({"error": reason, "outsider": True}, status=404)
    if isinstance(error, Gone | Http404 | PermissionDenied):
        return JsonResponse({"error": _("This item is gone, or no longer yours.")}, status=404)
    return None
