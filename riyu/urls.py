from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import JavaScriptCatalog, set_language

from annotate.views import errors
from annotate.views.status import healthz

handler400 = errors.bad_request
handler500 = errors.server_error

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("catalog.js", login_not_required(JavaScriptCatalog.as_view()), name="catalog"),
    path("language", login_not_required(set_language), name="set_language"),
    path("", include("annotate.urls")),
]
