"""Making an issue of the digest, choosing and ordering its gists, and marking it as sent."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from annotate.actions.files.export_files import require_exporter
from annotate.actions.record_event import record_event
from annotate.actions.refusals import Refusal
from annotate.members import require_task
from annotate.models import Event, Item, Membership
from annotate.tasks.gist.digest.document import DEFAULT_TITLE
from annotate.tasks.gist.digest.entries import MOST_GISTS, publishable_judgments
from annotate.tasks.gist.digest.models import DigestIssue, IssuePlace
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.task import GistTask
from models_app.problems import gettext_noop


def require_editor(member: Membership) -> None:
    require_task(member, GistTask)
    require_exporter(member)


def list_issues(member: Membership) -> QuerySet[DigestIssue]:
    require_editor(member)
    return DigestIssue.objects.filter(project=member.project).order_by("-pk")


def find_issue(member: Membership, issue_id: int) -> DigestIssue:
    return get_object_or_404(list_issues(member), pk=issue_id)


def default_title(member: Membership) -> str:
    return list_issues(member).values_list("title", flat=True).first() or DEFAULT_TITLE


def new_judgments(member: Membership, *, official: bool = False) -> QuerySet[Judgment]:
    """Those whose gist may go out and is in no issue yet."""
    status = Item.Status.OFFICIAL if official else Item.Status.CONFIRMED
    unplaced = publishable_judgments(member).filter(issue_place=None, item__status=status)
    return unplaced.order_by("date", "pk")


def issue_judgments(member: Membership, issue: DigestIssue) -> QuerySet[Judgment]:
    """In order, without those that may no longer go out or that the member may not see."""
    placed = publishable_judgments(member).filter(issue_place__issue=issue)
    return placed.order_by("issue_place__position")


def placed_keys(issue: DigestIssue) -> list[int]:
    return list(issue.places.order_by("position").values_list("judgment", flat=True))


@transaction.atomic
def create_issue(
    member: Membership, title: str, month: date, items: Sequence[int] | None = None
) -> DigestIssue:
    """Without `items`, it begins with every new gist, by date of judgment."""
    require_editor(member)
    member.project.lock()
    issue = DigestIssue.objects.create(
        project=member.project, title=title, month=month.replace(day=1)
    )
    if items is None:
        items = list(new_judgments(member).values_list("pk", flat=True)[:MOST_GISTS])
    _place_gists(member, issue, items)
    return issue


@transaction.atomic
def change_issue(
    member: Membership,
    issue: DigestIssue,
    *,
    title: str = "",
    month: date | None = None,
    items: Sequence[int] | None = None,
) -> None:
    _begin_edit(member, issue)
    issue.title, issue.month = title or issue.title, (month or issue.month).replace(day=1)
    issue.save(update_fields=["title", "month"])
    if items is not None:
        _place_gists(member, issue, items)


@transaction.atomic
def add_gists(member: Membership, issue: DigestIssue, items: Sequence[int]) -> None:
    _begin_edit(member, issue)
    _place_gists(member, issue, [*placed_keys(issue), *items])


@transaction.atomic
def remove_gists(member: Membership, issue: DigestIssue, items: Sequence[int]) -> None:
    """The next issue offers them again."""
    _begin_edit(member, issue)
    issue.places.filter(judgment__in=items).delete()


@transaction.atomic
def move_gist(member: Membership, issue: DigestIssue, item: int, steps: int) -> None:
    """Within its case type's section. A negative number of steps moves it up."""
    _begin_edit(member, issue)
    types = dict(issue_judgments(member, issue).values_list("pk", "case_type"))
    if item not in types:
        raise Refusal(_("That gist is no longer in this issue."))
    section = [key for key in types if types[key] == types[item]]
    target = section[max(0, min(section.index(item) + steps, len(section) - 1))]
    keys = placed_keys(issue)
    position = keys.index(target)
    keys.remove(item)
    _place_gists(member, issue, [*keys[:position], item, *keys[position:]])


@transaction.atomic
def mark_issue_sent(member: Membership, issue: DigestIssue) -> None:
    _begin_edit(member, issue)
    held = issue_judgments(member, issue).count()
    if not held:
        raise Refusal(_("Add a gist to the issue first."))
    if held < issue.places.count():
        raise Refusal(_("Some gists in this issue cannot go out now. Take them out first."))
    issue.sent_at, issue.sent_by = timezone.now(), member.user
    issue.save(update_fields=["sent_at", "sent_by"])
    _record(member, issue, gettext_noop("Marked %(title)s, %(month)s, as sent."))


@transaction.atomic
def reopen_issue(member: Membership, issue: DigestIssue) -> None:
    require_exporter(member)
    sent = DigestIssue.objects.filter(pk=issue.pk).exclude(sent_at=None)
    if sent.update(sent_at=None, sent_by=None):
        _record(member, issue, gettext_noop("Marked %(title)s, %(month)s, as not sent."))
    issue.refresh_from_db()


@transaction.atomic
def delete_issue(member: Membership, issue: DigestIssue) -> None:
    _begin_edit(member, issue)
    issue.delete()


def _begin_edit(member: Membership, issue: DigestIssue) -> None:
    require_exporter(member)
    member.project.lock()
    issue.sent_at = find_issue(member, issue.pk).sent_at
    if issue.sent_at:
        raise Refusal(_("This issue has been sent. Mark it as not sent to change it."))


def _place_gists(member: Membership, issue: DigestIssue, items: Sequence[int]) -> None:
    keys = list(dict.fromkeys(items))
    if len(keys) > MOST_GISTS:
        raise Refusal(_("A digest holds 1 to %(most)d approved gists.") % {"most": MOST_GISTS})
    added = set(keys).difference(placed_keys(issue))
    if publishable_judgments(member).filter(pk__in=added, issue_place=None).count() < len(added):
        raise Refusal(_("A gist that you chose is in another issue, or is not ready to go out."))
    issue.places.all().delete()
    IssuePlace.objects.bulk_create(
        IssuePlace(issue=issue, judgment_id=key, position=position)
        for position, key in enumerate(keys)
    )


def _record(member: Membership, issue: DigestIssue, template: str) -> None:
    values = {"title": issue.title, "month": issue.written_month}
    record_event(Event.Category.EXPORT, member, template, **values)
