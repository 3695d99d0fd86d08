"""Who may ask, how often and how much, and how a refusal reads. The settings name these."""

import json
from typing import IO, Any

from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.authentication import BaseAuthentication
from rest_framework.pagination import PageNumberPagination
from rest_framework.parsers import JSONParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import BaseThrottle

from annotate.actions.people.api_tokens import find_token
from annotate.actions.people.rate_limits import API_REQUESTS
from annotate.actions.refusals import Gone, Refusal, Stale, TooOften, WorkerMissing
from annotate.models import Token, User
from models_app.problems import Problem, spell_out


class TokenAuthentication(BaseAuthentication):
    """A browser's session does not count, so another site cannot make one call the API."""

    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() not in ("bearer", "token"):
            return None
        if token := find_token(secret.strip()):
            return token.user, token
        raise exceptions.AuthenticationFailed(_("This token is unknown, or has been revoked."))

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class Throttle(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        API_REQUESTS.spend(request.user.pk)
        return True


class Pagination(PageNumberPagination):
    page_size, max_page_size, page_size_query_param = 50, 200, "page_size"


class BoundedJson(JSONParser):
    def parse(self, stream: IO[Any], *_context: Any) -> Any:
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if len(body := stream.read(most + 1)) > most:
            raise exceptions.ParseError(_("The request is too large."))
        try:
            # Encoding it again finds halves of surrogate pairs, and numbers that are none.
            json.dumps(data := json.loads(body), ensure_ascii=False, allow_nan=False).encode()
        except (ValueError, RecursionError) as error:
            raise exceptions.ParseError(_("The request is not valid JSON.")) from error
        return data


def explain(error: Exception, context: dict[str, Any]) -> Response | None:
    # Here, since that module reads the settings that name this one.
    from rest_framework.views import exception_handler

    if isinstance(error, TooOften):
        return Response({"detail": str(error)}, 429, headers={"Retry-After": "60"})
    if isinstance(error, Gone):
        return Response({"detail": str(error)}, 404)
    if isinstance(error, Refusal):
        return Response({"detail": str(error)}, 409 if isinstance(error, Stale) else 400)
    if isinstance(error, Problem):
        status = 503 if isinstance(error, WorkerMissing) else 400
        return Response({"detail": spell_out(error.note, _)}, status)
    return exception_handler(error, context)
