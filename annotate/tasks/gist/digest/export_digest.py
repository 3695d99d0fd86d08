"""Asks for a digest, as a Word document or a page, and writes the document."""

from dataclasses import asdict, dataclass
from pathlib import Path

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotate.actions.files.export_files import require_exporter, start_export
from annotate.actions.people.rate_limits import EXPORTS
from annotate.actions.record_event import record_event
from annotate.actions.refusals import Refusal
from annotate.blindness import note_outcomes_shown
from annotate.dates import site_date
from annotate.models import Event, Item, Membership
from annotate.tasks.gist.digest.document import Digest
from annotate.tasks.gist.digest.edit_issue import (
    default_title,
    find_issue,
    issue_judgments,
    list_issues,
)
from annotate.tasks.gist.digest.entries import (
    MOST_GISTS,
    asks_for_official,
    compose_digest,
    filtered_judgments,
)
from annotate.tasks.gist.digest.word_file import write_digest
from annotate.tasks.gist.models import Judgment
from models_app.jobs.perform import Run
from models_app.models import Job
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress, part, silent

MOST_PRINTED = 300
MOST_FULL_TEXTS = 300
MOST_FULL_TEXTS_PRINTED = 50


@dataclass(frozen=True, kw_only=True)
class DigestRequest:
    # An issue's key. Without one, the digest holds what the list's filters match.
    issue: int | None = None
    filters: str = ""
    mask: bool = True
    full_texts: bool = False


def export_digest(member: Membership, asked: DigestRequest) -> Job:
    most = MOST_FULL_TEXTS if asked.full_texts else MOST_GISTS
    if not 0 < _reveal_judgments(member, asked).count() <= most:
        raise Refusal(_("A digest holds 1 to %(most)d approved gists.") % {"most": most})
    name = "digest-masked.docx" if asked.mask else "digest.docx"
    return start_export(member, name, format="docx", **asdict(asked))


def open_printable_digest(member: Membership, asked: DigestRequest) -> Digest:
    most = MOST_FULL_TEXTS_PRINTED if asked.full_texts else MOST_PRINTED
    if _reveal_judgments(member, asked).count() > most:
        text = _("A page holds %(most)d gists. Filter the list, or choose the Word document.")
        raise Refusal(text % {"most": most})
    EXPORTS.spend(member.user_id)
    record_event(Event.Category.EXPORT, member, gettext_noop("Opened a printable digest."))
    return _compose(member, asked)


def write_digest_file(run: Run, member: Membership, path: Path) -> None:
    given = run.job.arguments
    asked = DigestRequest(
        **{name: given[name] for name in asdict(DigestRequest()) if name in given}
    )
    if asked.issue is not None and not list_issues(member).filter(pk=asked.issue).exists():
        raise Problem(gettext_noop("The issue has been deleted."))
    digest = _compose(member, asked, part(run.progress, 0, 0.8))
    write_digest(digest, path)
    run.say(gettext_noop("Gists in the digest: %(count)d."), count=len(digest.entries))


def _judgments(member: Membership, asked: DigestRequest) -> QuerySet[Judgment]:
    if asked.issue is None:
        return filtered_judgments(member, asked.filters)
    return issue_judgments(member, find_issue(member, asked.issue))


def _reveal_judgments(member: Membership, asked: DigestRequest) -> QuerySet[Judgment]:
    """A digest tells what is confirmed, and so makes the maker's answers final."""
    require_exporter(member)
    if asked.issue is not None:
        issue = find_issue(member, asked.issue)
        note_outcomes_shown(member, Item.objects.filter(judgment__issue_place__issue=issue))
    elif not asks_for_official(asked.filters):
        note_outcomes_shown(member)
    return _judgments(member, asked)


def _compose(member: Membership, asked: DigestRequest, progress: Progress = silent) -> Digest:
    issue = None if asked.issue is None else find_issue(member, asked.issue)
    return compose_digest(
        member,
        _judgments(member, asked),
        issue.title if issue else default_title(member),
        issue.month if issue else site_date(),
        mask=asked.mask,
        full_texts=asked.full_texts,
        progress=progress,
    )
