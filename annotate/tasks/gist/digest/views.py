"""The issues of the digest, and making one into a Word document or a printable page."""

from django import forms
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from annotate.actions.files.export_files import own_exports
from annotate.blindness import has_answers_to_compare, note_answers_shown
from annotate.dates import site_date
from annotate.forms.decisions import CommentField, cleaned_or_refused
from annotate.members import member_of, require_task
from annotate.models import Membership
from annotate.tasks.gist.digest import edit_issue
from annotate.tasks.gist.digest.document import chinese_number
from annotate.tasks.gist.digest.entries import MOST_GISTS, SECTIONS, list_filters
from annotate.tasks.gist.digest.export_digest import (
    DigestRequest,
    export_digest,
    open_printable_digest,
)
from annotate.tasks.gist.listing.date_fields import MonthField
from annotate.tasks.gist.listing.views import posted_keys
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.task import GistTask
from annotate.tasks.gist.wording.gist import Gist
from annotate.tasks.gist.wording.published import published_gist
from annotate.views.access import page_of, redirect_back, render_project_page
from annotate.views.exports import back_to_exports
from annotate.views.jobs import recent_jobs

MOVES = {"first": -MOST_GISTS, "up": -1, "down": 1}


class IssueForm(forms.Form):
    title = CommentField(100, label=_("Title of the issue"))
    month = MonthField(label=_("Month"))


def issues(request: HttpRequest, project_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    listed = edit_issue.list_issues(member).annotate(size=Count("places"))
    initial = {"title": edit_issue.default_title(member), "month": site_date()}
    form = IssueForm(request.POST or None, initial=initial, label_suffix="")
    if form.is_valid():
        return redirect(edit_issue.create_issue(member, **form.cleaned_data))
    return render_project_page(
        request,
        member,
        "gist/digest/issues.html",
        page=page_of(request, listed),
        form=form,
        new=edit_issue.new_judgments(member).count(),
        left_to_compare=has_answers_to_compare(member),
    )


def issue(request: HttpRequest, project_id: int, issue_id: int) -> HttpResponse:
    member = member_of(request, project_id)
    found = edit_issue.find_issue(member, issue_id)
    rows = _with_gists(member, edit_issue.issue_judgments(member, found))
    rows.sort(key=lambda row: list(SECTIONS).index(row[0].case_type))
    withheld = Judgment.objects.filter(issue_place__issue=found).exclude(
        pk__in=[judgment.pk for judgment, _gist in rows]
    )
    official = request.GET.get("show") == "official"
    offered = edit_issue.new_judgments(member, official=official)
    page = page_of(request, offered.none() if found.sent_at else offered)
    return render_project_page(
        request,
        member,
        "gist/digest/issue.html",
        **recent_jobs(member, among=own_exports(member).filter(arguments__issue=found.pk)),
        issue=found,
        form=IssueForm(initial={"title": found.title, "month": found.month}, label_suffix=""),
        rows=[(chinese_number(number), *row) for number, row in enumerate(rows, 1)],
        withheld=withheld.only("citation"),
        page=page,
        offered=_with_gists(member, page.object_list),  # type: ignore[arg-type]
        official=official,
    )


def _with_gists(
    member: Membership, judgments: QuerySet[Judgment]
) -> list[tuple[Judgment, Gist | None]]:
    found = list(judgments.select_related("item").defer("scores", "sentences"))
    note_answers_shown(member, [one.item for one in found])
    return [(one, published_gist(one, masked=True)) for one in found]


@require_POST
def change_issue(request: HttpRequest, project_id: int, issue_id: int) -> HttpResponse:
    """Does what the pressed button names."""
    member = member_of(request, project_id)
    found, posted = edit_issue.find_issue(member, issue_id), request.POST
    if "delete" in posted:
        edit_issue.delete_issue(member, found)
        return redirect("digest_issues", project_id)
    if "send" in posted:
        edit_issue.mark_issue_sent(member, found)
    elif "reopen" in posted:
        edit_issue.reopen_issue(member, found)
    elif "add" in posted:
        edit_issue.add_gists(member, found, posted_keys(request, "item"))
    elif "remove" in posted:
        edit_issue.remove_gists(member, found, posted_keys(request, "remove"))
    elif "title" in posted:
        edit_issue.change_issue(member, found, **cleaned_or_refused(IssueForm(posted)))
    for name, steps in MOVES.items():
        for key in posted_keys(request, name):
            edit_issue.move_gist(member, found, key, steps)
    return redirect_back(request, "digest_issue", project_id, issue_id)


@require_POST
def digest(request: HttpRequest, project_id: int) -> HttpResponse:
    """Of an issue, or of what the list's filters match."""
    require_task(member := member_of(request, project_id), GistTask)
    asked = DigestRequest(
        issue=next(iter(posted_keys(request, "issue")), None),
        filters=list_filters(request.GET),
        mask="unmasked" not in request.POST,
        full_texts="full_texts" in request.POST,
    )
    if "printable" in request.POST:
        printed = open_printable_digest(member, asked)
        template = "gist/digest/printable.html"
        return render_project_page(request, member, template, digest=printed, asked=asked)
    export_digest(member, asked)
    if asked.issue is not None:
        return redirect("digest_issue", project_id, asked.issue)
    return back_to_exports(request, project_id, full_texts="on" if asked.full_texts else "")
