"""The approved and official gists, to browse by keyword and by statute."""

import re

from django import forms
from django.db.models import Count, F, QuerySet
from django.http import HttpRequest, HttpResponse

from annotate.blindness import has_answers_to_compare
from annotate.forms.decisions import CommentField, cleaned_or_refused
from annotate.members import member_of, require_task
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.listing.rows import describe_judgments
from annotate.tasks.gist.models import GistTerm, Judgment
from annotate.tasks.gist.search.find_judgments import matching_judgments
from annotate.tasks.gist.task import GistTask
from annotate.views.access import page_of, render_project_page

MOST_SHOWN = 40


class ArchiveFilter(forms.Form):
    words = CommentField(200, required=False)
    keyword = CommentField(200, required=False)
    law = CommentField(200, required=False)
    statute = CommentField(200, required=False)


def archive(request: HttpRequest, project_id: int) -> HttpResponse:
    require_task(member := member_of(request, project_id), GistTask)
    asked = cleaned_or_refused(ArchiveFilter(request.GET))
    judgments = matching_judgments(member, asked | {"within": "gists", "outcome": GistLabel.GIST})
    page = page_of(
        request,
        judgments.order_by(F("date").desc(nulls_last=True), "-pk").values_list("pk", flat=True),
    )
    statutes = _terms(judgments, "statute")
    articles = _counted(statutes.filter(law=asked["law"]), "value") if asked["law"] else []
    return render_project_page(
        request,
        member,
        "gist/archive.html",
        asked=asked,
        page=page,
        rows=describe_judgments(member, list(page), asked["words"], in_gists=True),
        keywords=_counted(_terms(judgments, "keyword"), "value")[:MOST_SHOWN],
        laws=_counted(statutes, "law"),
        articles=[
            (article, article.removeprefix(asked["law"]), count)
            for article, count in sorted(articles, key=lambda one: _numbers(one[0]))
        ],
        left_to_compare=has_answers_to_compare(member),
    )


def _terms(judgments: QuerySet[Judgment], category: str) -> QuerySet[GistTerm]:
    return GistTerm.objects.filter(category=category, judgment__in=judgments.values("pk"))


def _counted(terms: QuerySet[GistTerm], field: str) -> QuerySet[GistTerm, tuple[str, int]]:
    """Each value of the field with its number of gists, the commonest first."""
    counted = terms.values_list(field).annotate(gists=Count("judgment", distinct=True))
    return counted.order_by("-gists", field)


def _numbers(article: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", article)]
