"""What every import does with the labels in a file."""

from annotate.actions.evaluation.import_sets import keep_for_evaluation
from annotate.actions.files.import_labels import COUNTS, LabelImporter
from annotate.formats.answers import FileAnswer
from annotate.formats.exported_sets import ExportedSet
from annotate.formats.upload_reader import LabelsById
from annotate.jobs.imported_sets import ImportedSets
from annotate.models import Item, Project
from models_app.jobs.perform import Run
from models_app.problems import Problem, gettext_noop

# It has the size and the labellers that the files turn out to have, even if that is one person.
WHOLE_UPLOAD = ExportedSet(1, labellers=1)


class ImportedLabels:
    """The methods that give labels are called with the project locked."""

    def __init__(self, run: Run, project: Project) -> None:
        self.run, self.project = run, project
        self.label_importer = LabelImporter(project, run.job, run.counts("labels"))
        self.reader = project.task.importing.reader(project)
        self.sets = ImportedSets(run, project)

    def give(
        self, item: Item, answers: list[FileAnswer], place: str, in_set: ExportedSet | None = None
    ) -> None:
        item.project = self.project
        if self.is_contradicted(place):
            answers = [one for one in answers if one.mark.annotator]
            template = gettext_noop(
                "%(place)s: its label is left out, because another with no name contradicts it."
            )
            self.run.complain(Problem(template, place=place))
        if answers and self.run.job.arguments.get("as_set"):
            in_set = WHOLE_UPLOAD
        if in_set and not self.label_importer.admin:
            keep_for_evaluation(self.run.job, item)
        with_its_set = bool(in_set and self.label_importer.admin and self.sets.add(item, in_set))
        for problem in self.label_importer.add_answers(
            item, answers, place, with_its_set=with_its_set
        ):
            self.run.complain(problem)

    def give_by_id(self, reference: LabelsById) -> None:
        place = reference.row.place
        try:
            item = self.item_named(reference.id, place)
            answers = self.answers_on(reference, item.document.text)
        except Problem as problem:
            self.run.complain(problem)
        else:
            self.run.counts("rows")["references"] += 1
            self.give(item, answers, place)

    def is_contradicted(self, place: str) -> bool:
        """Whether the row has a label with no name, and another such row says otherwise."""
        return place in self.run.counts("contested")

    def answers_on(self, reference: LabelsById, text: str) -> list[FileAnswer]:
        return self.reader.answers(
            self.reader.marks(reference.row, text), text, reference.row.place
        )

    def report(self) -> None:
        for name, count in self.label_importer.counts.items():
            self.run.say(COUNTS[name], count=count)

    def item_named(self, name: str, place: str) -> Item:
        items = self.project.task.importing.items_with_id(self.project, name)
        match list(items.exclude(status__in=[Item.Status.SUPERSEDED, Item.Status.CHECK])[:2]):
            case [item]:
                return item
        raise Problem(
            gettext_noop("%(place)s: the id %(id)s names no item of this project, or several."),
            place=place,
            id=name,
        )
