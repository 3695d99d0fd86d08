"""The page on which an admin merges, splits and renames an event."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotate.actions.refusals import Refusal
from annotate.forms.decisions import cleaned_or_refused
from annotate.members import admin_of, require_task
from annotate.models import Membership
from annotate.tasks.causal.database import edit_events
from annotate.tasks.causal.database.access import as_reader
from annotate.tasks.causal.database.forms import EventNameForm, SplitForm
from annotate.tasks.causal.database.link_counts import LinkCounts
from annotate.tasks.causal.database.models import ClauseEvent
from annotate.tasks.causal.database.pairs import wordings_of_event
from annotate.tasks.causal.database.questions import Question, Topic
from annotate.tasks.causal.task import CausalTask
from annotate.views.access import render_project_page
from models_app.jobs.queue import start_once
from models_app.models import Job

SUGGESTED_NAMES = 50


def event(request: HttpRequest, project_id: int, event_id: int) -> HttpResponse:
    admin = as_reader(admin_of(request, project_id))
    try:
        shown, refusal = edit_events.event_with_key(admin.project, event_id), ""
    except Refusal as error:
        raise Http404 from error
    if request.method == "POST":
        try:
            return redirect("event", project_id, _change(request, admin, event_id).pk)
        except Refusal as error:
            refusal = str(error)
    counts = LinkCounts(admin, {})
    return render_project_page(
        request,
        admin,
        "causal/database/event.html",
        event=shown,
        refusal=refusal,
        typed={request.POST.get("change", ""): request.POST},
        wordings=wordings_of_event(counts, shown),
        siblings=_siblings(counts, shown),
    )


@require_POST
def file_events(request: HttpRequest, project_id: int) -> HttpResponse:
    require_task(admin := admin_of(request, project_id), CausalTask)
    start_once(admin.project.lineage, Job.Task.FILE_EVENTS)
    return redirect("question", project_id)


def _change(request: HttpRequest, admin: Membership, event_id: int) -> ClauseEvent:
    match request.POST.get("change"):
        case "rename":
            name = cleaned_or_refused(EventNameForm(request.POST))["name"]
            return edit_events.rename_event(admin, event_id, name)
        case "merge":
            name = cleaned_or_refused(EventNameForm(request.POST))["name"]
            return edit_events.merge_event(admin, event_id, name)
        case "split":
            asked = cleaned_or_refused(SplitForm(request.POST))
            return edit_events.split_event(admin, event_id, **asked)
        case "unmerge":
            return edit_events.unmerge_event(admin, event_id)
    raise Refusal(_("Choose what to do with this event."))


def _siblings(counts: LinkCounts, shown: ClauseEvent) -> list[str]:
    """The names of other events about its subject, which it is likeliest to be merged into."""
    if not shown.subject_id:
        return []
    question = Question(Topic("", (shown.subject_id,), is_subject=True))
    both = (counts.events_of_subject(one, SUGGESTED_NAMES) for one in (question, question.opposite))
    return sorted({one.name for events in both for one in events} - {shown.name})
