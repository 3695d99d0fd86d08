"""Writes a file for the person who asked for it, as far as they may see the labels."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from annotate.agreement.coefficients import Summary
from annotate.dates import day
from annotate.formats.exports.data_card import DataCard, Tally
from annotate.formats.exports.doccano import write_doccano
from annotate.formats.exports.flat import write_csv, write_json_lines, write_workbook
from annotate.formats.exports.label_studio import write_label_studio
from annotate.models import Item, Membership
from annotate.reports.answers import ORDINARY, read_labels
from annotate.reports.export_entries import export_entries
from annotate.reports.summaries import summary
from annotate.tasks.gist.digest.entries import digest_entries, digested_judgments
from annotate.tasks.gist.digest.word_file import write_digest
from models_app import stored
from models_app.jobs.perform import Run
from models_app.problems import Problem, gettext_noop
from models_app.progress import part

STREAMED = {"jsonl": write_json_lines, "label_studio": write_label_studio, "doccano": write_doccano}
# These are written after all their rows have been read.
TABLES = {"csv": write_csv, "xlsx": write_workbook}


def run(run: Run) -> None:
    asked = run.job.arguments
    member = run.job.lineage.project.memberships.filter(user=run.job.started_by).first()
    if not member:
        raise Problem(gettext_noop("Whoever asked for this has left the project."))
    folder = f"exports/{asked['export']}"
    stored.delete(folder)
    with stored.scratch() as scratch:
        write = _digest if asked["format"] == "docx" else _labels
        write(run, member, scratch / asked["name"])
        run.renew_lease()
        stored.move_in(scratch, folder)


def _digest(run: Run, member: Membership, path: Path) -> None:
    asked = run.job.arguments
    judgments = digested_judgments(member, asked["filters"])
    with translation.override(asked["language"]):
        gists = digest_entries(member, judgments, mask=asked["mask"], progress=run.progress)
        subtitle = f"{member.project} · {day(timezone.localdate())}"
        write_digest(_("Digest of gists"), subtitle, gists, path)
    run.say(gettext_noop("Gists in the digest: %(count)d."), count=judgments.count())


def _labels(run: Run, admin: Membership, path: Path) -> None:
    asked, project, tally = run.job.arguments, admin.project, Tally()
    kind = asked["format"]
    reading = part(run.progress, 0, 0.5 if kind in TABLES else 0.95)
    found = map(tally.count, export_entries(admin, reading, everyone=asked["everyone"]))
    with stored.scratch() as folder, translation.override("en"):
        if kind in TABLES:
            TABLES[kind](found, folder, part(run.progress, 0.5, 0.95))
        else:
            STREAMED[kind](found, folder)
        card = DataCard(
            project=project.name,
            is_gist=project.is_gist,
            question=project.get_meaning_display().lower(),
            kind=kind,
            day=timezone.localdate(),
            tally=tally,
            agreement=_agreement(admin, tally),
        )
        (folder / "README.md").write_text(str(card), encoding="utf-8")
        with ZipFile(path, "w", ZIP_DEFLATED) as archive:
            for file in sorted(folder.iterdir()):
                archive.write(file, file.name)
    template = gettext_noop("Items exported: %(items)d, with %(labels)d labels.")
    run.say(template, items=tally.items, labels=tally.labels)
    answered = project.items.filter(status__in=Item.VOTED, answers__gt=0)
    if asked["everyone"] and (hidden := answered.count() - tally.items) > 0:
        template = gettext_noop(
            "Items left out, because you could still be asked to label them: %(count)d."
        )
        run.say(template, count=hidden)


def _agreement(admin: Membership, tally: Tally) -> dict[int, Summary]:
    return {number: summary(read_labels(admin, str(number or ORDINARY))) for number in tally.parts}
