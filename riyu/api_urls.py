"""The routes of a request under /api/. Kept apart, so that a server loads the API on first use."""

from django.http import HttpRequest, JsonResponse
from django.urls import include, path
from django.utils.translation import gettext as _

from riyu import urls

urlpatterns = [path("api/v1/", include("annotate.api.urls")), *urls.urlpatterns]
handler400 = urls.handler400
handler500 = urls.handler500


def handler404(request: HttpRequest, exception: Exception) -> JsonResponse:
    return JsonResponse({"detail": _("Not found")}, status=404)
