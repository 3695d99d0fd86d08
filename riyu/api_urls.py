"""The routes of a request under /api/. Kept apart, so that a server loads the API on first use."""

from django.http import HttpRequest, JsonResponse
from django.urls import include, path
from django.utils.translation import gettext as _

from riyu import urls

urlpatterns = [path("api/v1/", include("annotate.api.urls")), *urls.urlpatterns]


def handler400(request: HttpRequest, exception: Exception) -> JsonResponse:
    detail = _(
        "The request is too large, holds too many files, or is malformed. Nothing was saved."
    )
    return JsonResponse({"detail": detail}, status=400)


def handler404(request: HttpRequest, exception: Exception) -> JsonResponse:
    return JsonResponse({"detail": _("Not found")}, status=404)


def handler500(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"detail": _("Something went wrong")}, status=500)
