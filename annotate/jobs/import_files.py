"""Imports uploaded files, with the reader and the importer of the project's task."""

from annotate.actions.files.upload_files import StagedFiles
from annotate.formats.doubts import survey_upload
from annotate.formats.upload_reader import UploadReader
from annotate.jobs.read_uploads import upload_batches
from annotate.jobs.share_import import SharedImport
from models_app.jobs.perform import Run
from models_app.problems import Problem, gettext_noop


def run(run: Run) -> None:
    project = run.job.lineage.project
    reader = project.task.importing.reader(project)
    _stop_at_doubts(run, reader)
    importer = project.task.importing.importer(run, project)
    counts = importer.counts
    try:
        size = importer.batch_size
        with SharedImport(run, importer.scoring_version()) as shared:
            for rows in upload_batches(run, reader.read, size, importer.weigh, importer.takes):
                importer.worked_ahead = shared.take_prepared()
                importer.add_batch(rows)
        importer.labels.sets.finish()
    finally:
        importer.queue_what_was_stored()
        for name, template in importer.count_notes.items():
            if counts[name] or importer.is_said_of_none(name):
                run.say(template, count=counts[name])
        importer.labels.report()
    if run.job.problems and not counts.total():
        raise Problem(gettext_noop("Nothing was imported."))
    importer.follow_up()


def _stop_at_doubts(run: Run, reader: UploadReader) -> None:
    """Before anything is stored. An attempt that resumes has passed this already."""
    if run.job.resume_point:
        return
    asked = run.job.arguments
    files = StagedFiles(asked["uploads"], asked["names"]).files
    found = survey_upload(reader, files, asked.get("columns", {}), run.stay_cancellable)
    for doubt in found.doubts:
        run.complain(doubt.problem)
    if found.doubts:
        raise Problem(
            gettext_noop(
                'Nothing was imported. Add the files again with "Preview a table first", or '
                'through the API with "columns", "people", "ignore" or "unnamed".'
            )
        )
    # Counts are saved with each batch.
    run.counts("contested").update(found.contradicted)
