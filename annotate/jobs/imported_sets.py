"""The evaluation sets that an import brings."""

from django.db import transaction

from annotate.actions.evaluation import import_sets
from annotate.formats.exported_sets import ExportedSet
from annotate.models import EvaluationSet, Item, Project
from models_app.jobs.perform import Run
from models_app.problems import Problem, gettext_noop

AT_ONCE = 500
FROZEN = gettext_noop("Evaluation set %(number)d is imported and frozen. Items: %(count)d.")
UNSETTLED = gettext_noop(
    "Evaluation set %(number)d is imported, and freezes once every item is settled. "
    "Items: %(count)d."
)
PARTIAL = gettext_noop(
    "Evaluation set %(number)d has %(count)d of its %(size)d items. Import the rest to freeze it."
)
NO_SET = gettext_noop("No evaluation set was made, because no row has both a text and a label.")
SEEN = gettext_noop(
    "Items of an imported set that were confirmed here before: %(count)d. They train no more, but "
    "a version that has learned from them will score too well."
)


class ImportedSets:
    def __init__(self, run: Run, project: Project) -> None:
        self.run, self.project = run, project
        # The key here of each set of the upload. As counts, these outlast an interruption.
        self.keys, self.counts = run.counts("sets"), run.counts("set items")

    def add(self, item: Item, exported: ExportedSet) -> bool:
        """With the project locked. Whether the item is in a set that takes the upload's labels."""
        name = "/".join(map(str, exported))
        if item.evaluation and name not in self.keys:
            # The set is here already, whole or in part.
            self.keys[name] = item.evaluation.pk
        if not item.evaluation:
            evaluation = self.project.evaluations.filter(pk=self.keys[name]).first()
            if not evaluation or not import_sets.takes_imports(evaluation):
                evaluation = import_sets.create_imported_set(self.project, self.run.job, exported)
                self.keys[name] = evaluation.pk
            self.counts["seen"] += bool(item.label)
            import_sets.add_to_set(self.run.job, evaluation, item)
        return bool(item.evaluation and import_sets.takes_imports(item.evaluation))

    def finish(self) -> None:
        brought = self.project.evaluations.filter(pk__in=self.keys.values())
        self._hold_out_sources(everywhere=bool(self.keys))
        for key in brought.values_list("pk", flat=True):
            with transaction.atomic():
                self.project.lock()
                self.run.renew_lease()
                evaluation = brought.filter(pk=key).first()
                importer = self.project.memberships.filter(user=self.run.job.started_by).first()
                if importer and evaluation and import_sets.takes_imports(evaluation):
                    import_sets.open_imported_set(importer, evaluation)
                    self._report(brought.get(pk=key))
        if self.run.job.arguments.get("as_set") and not self.keys:
            self.run.complain(Problem(NO_SET))
        if self.counts["seen"]:
            self.run.complain(Problem(SEEN, count=self.counts["seen"]))

    def _hold_out_sources(self, *, everywhere: bool) -> None:
        """An export has a pair's sentence alone. Its document may come before it, or after."""
        documents = self.project.documents.all()
        if not everywhere:
            documents = documents.filter(imported_by=self.run.job)
        found = import_sets.sources_of_imported_sets(
            self.project, documents, lambda: self.run.stay_cancellable(0)
        )
        for start in range(0, len(found), AT_ONCE):
            with transaction.atomic():
                self.project.lock()
                some = found[start : start + AT_ONCE]
                import_sets.hold_out_sources(self.run.job, self.project, some)

    def _report(self, evaluation: EvaluationSet) -> None:
        count = evaluation.items.count()
        unfrozen = PARTIAL if count < evaluation.size else UNSETTLED
        template = FROZEN if evaluation.frozen_at else unfrozen
        self.run.say(template, number=evaluation.number, count=count, size=evaluation.size)
