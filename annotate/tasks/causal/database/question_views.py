"""The pages that ask what an event leads to, and that show the sentences behind an answer."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotate.actions.files.export_files import begin_download
from annotate.forms.decisions import cleaned_or_refused
from annotate.members import member_of
from annotate.models import Membership
from annotate.tasks.causal.database.access import as_reader
from annotate.tasks.causal.database.claim_found_pairs import claim_found_pairs
from annotate.tasks.causal.database.edit_events import event_with_key
from annotate.tasks.causal.database.forms import QuestionForm
from annotate.tasks.causal.database.link_counts import LinkCounts, Period
from annotate.tasks.causal.database.link_files import LINK_FILES
from annotate.tasks.causal.database.neighbourhood import MOST_ANSWERS, Neighbourhood
from annotate.tasks.causal.database.pairs import pairs_of_link
from annotate.tasks.causal.database.questions import document_conditions, read_question
from annotate.tasks.causal.database.views import render_database_page
from annotate.views.access import page_of

COMMONEST_CAUSES = 30


def question(request: HttpRequest, project_id: int) -> HttpResponse:
    member, form = as_reader(member_of(request, project_id)), QuestionForm(request.GET)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        asked, project = form.cleaned_data, member.project
        counts = LinkCounts(member, document_conditions(project, asked))
        if put := read_question(project, asked):
            found = Neighbourhood.of(counts, put, asked["most"])
            graph = found.graph(partial(_address, request, project_id))
            more = found.has_more and min(MOST_ANSWERS, 4 * len(found.answers))
            context |= {"question": put, "found": found, "graph": graph, "more": more}
            # No sentence holds the name of an event.
            if asked["about"] and not {"＋", "+"} & set(asked["about"]):
                words = {"about": None, "direction": None, "event": None, put.side: asked["about"]}
                context["search"] = _address(request, project_id, "causes", **words)
        else:
            context["commonest"] = counts.commonest_causes(COMMONEST_CAUSES)
    return render_database_page(request, member, "causal/database/question.html", **context)


def link(request: HttpRequest, project_id: int) -> HttpResponse:
    """Without `other`, the sentences of every answer."""
    member = as_reader(member_of(request, project_id))
    asked, project = cleaned_or_refused(QuestionForm(request.GET)), member.project
    if not (put := read_question(project, asked)):
        return redirect("question", project_id)
    other = None if asked["other"] is None else event_with_key(project, asked["other"])
    counts = LinkCounts(member, document_conditions(project, asked))
    return render_database_page(
        request,
        member,
        "causal/database/link.html",
        question=put,
        other=other,
        asked=asked,
        bars=_bars(counts.course(put, asked["other"])),
        page=page_of(request, pairs_of_link(counts, put, asked["other"])),
    )


@require_POST
def label_link(request: HttpRequest, project_id: int) -> HttpResponse:
    member = as_reader(member_of(request, project_id))
    asked, project = cleaned_or_refused(QuestionForm(request.GET)), member.project
    counts = LinkCounts(member, document_conditions(project, asked))
    claim_found_pairs(member, pairs_of_link(counts, read_question(project, asked), asked["other"]))
    return redirect("review", project_id)


def download_links(request: HttpRequest, project_id: int, extension: str) -> StreamingHttpResponse:
    member = as_reader(member_of(request, project_id))
    return links_file(member, cleaned_or_refused(QuestionForm(request.GET)), extension)


def links_file(member: Membership, asked: dict[str, Any], extension: str) -> StreamingHttpResponse:
    """The links that answer the question, or with no question all of them."""
    counts = LinkCounts(member, document_conditions(member.project, asked))
    links = counts.links(read_question(member.project, asked))
    begin_download(member, name := f"links.{extension}")
    write, media_type = LINK_FILES[extension]
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingHttpResponse(write(links), f"{media_type}; charset=utf-8", headers=headers)


def _address(request: HttpRequest, project_id: int, route: str, **changes: Any) -> str:
    kept = request.GET.dict() | {"most": None} | changes
    return reverse(route, args=[project_id], query={k: v for k, v in kept.items() if v})


def _bars(course: list[Period]) -> list[dict[str, Any]]:
    """Places and sizes are percentages of the chart, which leaves its lowest part for labels."""
    tallest, width = max((one.total for one in course), default=1), 100 / max(len(course), 12)
    peak = next((at for at, one in enumerate(course) if one.total == tallest), 0)
    labelled_every = next(step for step in (3, 6, 12, len(course) // 4) if len(course) <= 6 * step)
    return [
        {
            "period": period,
            "x": f"{at * width:.2f}%",
            "width": f"{0.85 * width:.2f}%",
            "parts": [
                (name, f"{85 - 75 * count / tallest:.2f}%", f"{75 * count / tallest:.2f}%")
                for name, count in (("proposed", period.total), ("confirmed", period.confirmed))
            ],
            "is_labelled": at % labelled_every == 0 and at * width < 88,
            "is_tallest": at == peak,
        }
        for at, period in enumerate(course)
    ]
