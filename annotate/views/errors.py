"""What a page, a script or a fragment is told when its request cannot be served."""

import logging
import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from annotate.reports.health import note_failure
from models_app.disk import is_disk_full

logger = logging.getLogger(__name__)


def is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def wants_json(request: HttpRequest) -> bool:
    return request.content_type == "application/json"


def is_fragment(request: HttpRequest) -> bool:
    return bool(request.headers.get("HX-Request"))


def error_response(request: HttpRequest, status: int, title: str, reason: str) -> HttpResponse:
    """In the form that the asker reads. It needs no database."""
    if is_api(request):
        return JsonResponse({"detail": reason}, status=status)
    if wants_json(request):
        return JsonResponse({"error": reason}, status=status)
    if is_fragment(request):
        return HttpResponse(reason, "text/plain; charset=utf-8", status=status)
    context = {"title": title, "reason": reason, "posted": request.method == "POST"}
    return HttpResponse(
        render_to_string("shared/errors/server_failure.html", context), status=status
    )


def explain_full_disk(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    if not is_disk_full(error):
        return None
    logger.error("The disk is full: %s", error)
    note_failure(error)
    reason = _(
        "The server's disk is full, so nothing can be saved. Ask whoever runs the site to make "
        "room, then try again."
    )
    return error_response(request, 507, _("The disk is full"), reason)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django takes a session that it cannot save for a bad request."""
    if response := explain_full_disk(request, exception):
        return response
    reason = _(
        "The request is too large, holds too many files, or is malformed. Nothing was saved."
    )
    return error_response(request, 400, _("Request refused"), reason)


def server_error(request: HttpRequest) -> HttpResponse:
    if response := explain_full_disk(request, sys.exception()):
        return response
    if is_api(request):
        return JsonResponse({"detail": _("Something went wrong")}, status=500)
    return defaults.server_error(request)
