"""What the pages of a project share."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from annotate.models import Membership

ROWS_A_PAGE = 50


def render_project_page(
    request: HttpRequest, member: Membership, template: str, **context: Any
) -> HttpResponse:
    return render(request, template, {"member": member, "project": member.project, **context})


def redirect_back(request: HttpRequest, otherwise: str, *keys: int) -> HttpResponse:
    """To the page that a form was sent from."""
    page = request.headers.get("Referer", "")
    if request.method == "POST" and url_has_allowed_host_and_scheme(page, request.get_host()):
        return HttpResponseRedirect(page)
    return redirect(otherwise, *keys)


def page_of(request: HttpRequest, rows: Any) -> Page:
    return Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get("page"))
