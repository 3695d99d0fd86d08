"""Writes a file for the person who asked for it, as far as they may see the labels."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils import timezone, translation

from annotate.actions.files.export_files import FORMATS
from annotate.agreement.coefficients import Summary
from annotate.formats.exports.data_card import DataCard, ExportCounts
from annotate.formats.exports.doccano import write_doccano
from annotate.formats.exports.flat import write_csv, write_json_lines, write_workbook
from annotate.formats.exports.label_studio import write_label_studio
from annotate.models import Item, Membership
from annotate.reports.answers import ORDINARY, read_labels
from annotate.reports.export_entries import export_entries
from annotate.reports.summaries import summary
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
        write = (
            _write_labels
            if asked["format"] in FORMATS
            else member.project.task.exporting.write_document
        )
        write(run, member, scratch / asked["name"])
        run.renew_lease()
        stored.move_in(scratch, folder)


def _write_labels(run: Run, admin: Membership, path: Path) -> None:
    asked, project, counts = run.job.arguments, admin.project, ExportCounts()
    file_format = asked["format"]
    reading = part(run.progress, 0, 0.5 if file_format in TABLES else 0.95)
    entries = map(counts.count, export_entries(admin, reading, everyone=asked["everyone"]))
    with stored.scratch() as folder, translation.override("en"):
        layout = project.task.exporting.layout(project)
        if file_format in TABLES:
            TABLES[file_format](entries, layout, folder, part(run.progress, 0.5, 0.95))
        else:
            STREAMED[file_format](entries, layout, folder)
        card = DataCard(
            project=project.name,
            layout=layout,
            file_format=file_format,
            day=timezone.localdate(),
            counts=counts,
            agreement=_agreement(admin, counts),
            is_demo=project.is_demo,
        )
        (folder / "README.md").write_text(str(card), encoding="utf-8")
        with ZipFile(path, "w", ZIP_DEFLATED) as archive:
            for file in sorted(folder.iterdir()):
                archive.write(file, file.name)
    template = gettext_noop("Items exported: %(items)d, with %(labels)d labels.")
    run.say(template, items=counts.items, labels=counts.labels)
    answered = project.items.filter(status__in=Item.VOTED, answers__gt=0)
    if asked["everyone"] and (hidden := answered.count() - counts.items) > 0:
        template = gettext_noop(
            "Items left out, because you could still be asked to label them: %(count)d."
        )
        run.say(template, count=hidden)


def _agreement(admin: Membership, counts: ExportCounts) -> dict[int, Summary]:
    return {number: summary(read_labels(admin, str(number or ORDINARY))) for number in counts.parts}
