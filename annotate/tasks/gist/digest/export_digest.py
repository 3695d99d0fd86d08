"""Asks for a digest, as a Word document or a page, and writes the document."""

from pathlib import Path

from django.utils import timezone, translation
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from annotate.actions.files.export_files import require_exporter, start_export
from annotate.actions.people.rate_limits import EXPORTS
from annotate.actions.record_event import record_event
from annotate.actions.refusals import Refusal
from annotate.dates import day
from annotate.models import Event, Membership
from annotate.tasks.gist.digest.entries import (
    MOST_GISTS,
    digest_entries,
    digested_judgments,
    reveal_digested_judgments,
)
from annotate.tasks.gist.digest.word_file import DigestEntry, write_digest
from models_app.jobs.perform import Run
from models_app.models import Job
from models_app.problems import gettext_noop

MOST_PRINTED = 300


def export_digest(member: Membership, filters: str, *, mask: bool) -> Job:
    require_exporter(member)
    if not 0 < reveal_digested_judgments(member, filters).count() <= MOST_GISTS:
        raise Refusal(_("A digest holds 1 to %(most)d approved gists.") % {"most": MOST_GISTS})
    asked = {"format": "docx", "filters": filters, "mask": mask, "language": get_language()}
    return start_export(member, "digest-masked.docx" if mask else "digest.docx", **asked)


def open_printable_digest(member: Membership, filters: str, *, mask: bool) -> list[DigestEntry]:
    require_exporter(member)
    judgments = reveal_digested_judgments(member, filters)
    if judgments.count() > MOST_PRINTED:
        text = _("A page holds %(most)d gists. Filter the list, or choose the Word document.")
        raise Refusal(text % {"most": MOST_PRINTED})
    EXPORTS.spend(member.user_id)
    record_event(Event.Category.EXPORT, member, gettext_noop("Opened a printable digest."))
    return list(digest_entries(member, judgments, mask=mask))


def write_digest_file(run: Run, member: Membership, path: Path) -> None:
    asked = run.job.arguments
    judgments = digested_judgments(member, asked["filters"])
    with translation.override(asked["language"]):
        gists = digest_entries(member, judgments, mask=asked["mask"], progress=run.progress)
        subtitle = f"{member.project} · {day(timezone.localdate())}"
        write_digest(_("Digest of gists"), subtitle, gists, path)
    run.say(gettext_noop("Gists in the digest: %(count)d."), count=judgments.count())
