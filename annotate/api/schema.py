"""The OpenAPI schema, and a page that browses it with no network."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.views import SpectacularAPIView

from annotate.middleware import POLICY

REFUSALS = {
    "400": "Not valid, or not possible now. `detail`, or a list under each field's name, says why.",
    "401": "The token is missing or revoked.",
    "403": "Not for your role, or hidden while you are labelling.",
    "404": "Not there, or in a project that you are not in.",
    "409": "It has changed since you read it.",
    "429": "Too many requests.",
    "507": "The server's disk is full.",
}


class TokenScheme(OpenApiAuthenticationExtension):
    target_class = "annotate.api.guards.TokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "From your account page."}


def with_refusals(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Every operation can be refused in the same ways. Each is listed under its project's part."""
    for path, operations in result["paths"].items():
        for operation in operations.values():
            operation["responses"] |= {code: {"description": why} for code, why in REFUSALS.items()}
            operation["tags"] = [[*path.split("/")[5:], ""][0] or "projects"]
    return result


schema = SpectacularAPIView.as_view(authentication_classes=[], throttle_classes=[])


@login_not_required
def docs(request: HttpRequest) -> HttpResponse:
    response = render(request, "shared/api_docs.html")
    # Swagger UI's style sheet draws its icons so.
    response["Content-Security-Policy"] = f"{POLICY}; img-src 'self' data:"
    return response
