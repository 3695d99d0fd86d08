"""What both imports do with the labels in a file."""

from dataclasses import replace

from annotate.actions.evaluation.import_sets import keep_for_evaluation
from annotate.actions.files.import_labels import COUNTS, LabelImporter
from annotate.actions.files.upload_files import StagedFile
from annotate.formats.answers import Answer
from annotate.formats.doubts import survey
from annotate.formats.exported_sets import ExportedSet
from annotate.formats.labelled import Reference
from annotate.jobs.imported_sets import ImportedSets
from annotate.models import Item, Project
from models_app.gist.text.folding import fold, origins
from models_app.jobs.perform import Run
from models_app.problems import Problem, gettext_noop
from models_app.spans import Span, tidy


def stop_at_doubts(run: Run, project: Project) -> None:
    """Before anything is stored. An attempt that resumes has passed this already."""
    if run.job.resume_point:
        return
    asked = run.job.arguments
    files = StagedFile(asked["uploads"], asked["names"]).files
    found = survey(files, asked.get("columns", {}), run.stay_cancellable, of_gists=project.is_gist)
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
    run.counts("contested").update(found.contested)


class ImportedLabels:
    """Its methods are called with the project locked."""

    def __init__(self, run: Run, project: Project) -> None:
        self.run, self.project = run, project
        self.adopter = LabelImporter(project, run.job, run.counts("labels"))
        self.sets = ImportedSets(run, project)

    def give(
        self, item: Item, answers: list[Answer], place: str, in_set: ExportedSet | None = None
    ) -> None:
        item.project = self.project
        if place in self.run.counts("contested"):
            answers = [one for one in answers if one.mark.annotator]
            template = gettext_noop(
                "%(place)s: its label is left out, because another with no name contradicts it."
            )
            self.run.complain(Problem(template, place=place))
        if in_set and not self.adopter.admin:
            keep_for_evaluation(self.run.job, item)
        with_its_set = bool(in_set and self.adopter.admin and self.sets.add(item, in_set))
        for problem in self.adopter.adopt(item, answers, place, with_its_set=with_its_set):
            self.run.complain(problem)

    def give_by_id(self, reference: Reference) -> None:
        place = reference.row.place
        try:
            item = self._named(reference.id, place)
            answers = reference.answers(item.document.text, of_gists=self.project.is_gist)
        except Problem as problem:
            self.run.complain(problem)
        else:
            self.run.counts("rows")["references"] += 1
            self.give(item, answers, place)

    def report(self) -> None:
        for name, count in self.adopter.counts.items():
            self.run.say(COUNTS[name], count=count)

    def _named(self, name: str, place: str) -> Item:
        """By the id that its text was imported with, or that an export gave to a pair."""
        documents = self.project.documents.filter(external_id=name).values_list("pk", flat=True)
        keyed = self.project.pairs.filter(key=name).values_list("pk", flat=True)
        items = Item.objects.filter(pk__in=list(keyed)) | Item.objects.filter(
            document__in=list(documents[:100])
        )
        match list(items.exclude(status__in=[Item.Status.SUPERSEDED, Item.Status.CHECK])[:2]):
            case [item]:
                return item
        raise Problem(
            gettext_noop("%(place)s: the id %(id)s names no item of this project, or several."),
            place=place,
            id=name,
        )


def move_answers(answers: list[Answer], given: str, stored: str) -> list[Answer]:
    """Onto the stored copy of a text, which differs only in line breaks, spaces and width."""
    if not answers or given == stored:
        return answers
    places = origins(stored)
    return [
        replace(one, spans=tidy(stored, [_span_in(places, given, span) for span in one.spans]))
        for one in answers
    ]


def _span_in(places: list[int], given: str, span: Span) -> Span:
    start, end = (min(len(fold(given[:edge])), len(places)) for edge in span)
    return (places[start], places[end - 1] + 1) if start < end else (0, 0)
