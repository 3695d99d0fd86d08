from dataclasses import dataclass, replace
from functools import cached_property

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from rapidfuzz import fuzz

from annotate.actions.queue.create_check_items import create_check_items
from annotate.actions.queue.order_queue import order_judgments
from annotate.actions.versions.request_training import (
    count_as_newly_confirmed,
    request_drafts,
    retrain_if_due,
)
from annotate.formats.answers import Answer
from annotate.formats.exported_sets import ExportedSet
from annotate.formats.judgments import JudgmentRecord
from annotate.formats.labelled import LabelledText, Reference, read_labelled_judgments
from annotate.formats.limits import MAX_ID_CHARACTERS
from annotate.jobs.imported_labels import ImportedLabels, move_answers, stop_at_doubts
from annotate.jobs.propose import refresh_if_outdated
from annotate.jobs.read_uploads import REPEAT_COUNTS, Repeats, upload_batches
from annotate.models import ImportChange, Item, Project
from annotate.near_duplicates import Copies
from annotate.tasks.gist.erased_cases import ErasedCases
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.proposals import proposal_fields, threshold_for
from annotate.tasks.gist.search.index import index_gist, index_text
from models_app.digests import exact_digest, wording_digest
from models_app.gist.align import align
from models_app.gist.law.cases import Case, read_case
from models_app.gist.model import GistModel
from models_app.gist.prediction import Prediction
from models_app.jobs.perform import Run
from models_app.models import ModelVersion
from models_app.problems import Problem, gettext_noop
from models_app.spans import Span

BATCH = 20
# Files often number their rows from 1, so a shared id alone does not make a revision.
REVISION_SIMILARITY = 70
MOST_NAMESAKES = 100
MOST_REMARKS = 20
COMPARED_CHARACTERS = 20_000
COUNTS = {
    "added": gettext_noop("Judgments added: %(count)d."),
    "official": gettext_noop("Official gists found in their text: %(count)d."),
    **REPEAT_COUNTS,
    "erased": gettext_noop("Left out, because they were erased: %(count)d."),
}
_ERASED = gettext_noop(
    "%(place)s is left out: %(citation)s was erased. An admin can allow it again, from the log."
)


@dataclass(frozen=True)
class Reading:
    """What is worked out about a row before the project is locked."""

    record: JudgmentRecord
    digest: str
    case: Case
    answers: list[Answer]
    is_new: bool
    official_spans: list[Span]
    in_set: ExportedSet | None


def run(run: Run) -> None:
    project = run.job.lineage.project
    stop_at_doubts(run, project)
    importer = _Importer(run, project)
    counts, labels = importer.counts, importer.labels
    try:
        for rows in upload_batches(run, read_labelled_judgments, BATCH):
            importer.add_batch(rows)
        labels.sets.finish()
    finally:
        refresh_if_outdated(project, importer.version)
        for name, template in COUNTS.items():
            if counts[name] or name == "added":
                run.say(template, count=counts[name])
        labels.report()
    if run.job.problems and not counts.total():
        raise Problem(gettext_noop("Nothing was imported."))
    with transaction.atomic():
        project.lock()
        create_check_items(project)
        order_judgments(project, project.items.filter(opened=False))
        retrain_if_due(project)
        request_drafts(project)


class _Importer:
    def __init__(self, run: Run, project: Project) -> None:
        self.run, self.project, self.version = run, project, project.lineage.active
        self.counts, self.labels = run.counts("rows"), ImportedLabels(run, project)
        self.repeats = Repeats(self.counts)
        self.predictions: dict[str, Prediction] = {}

    @cached_property
    def model(self) -> GistModel:
        return GistModel.load(self.version.path)

    def add_batch(self, rows: list[LabelledText[JudgmentRecord] | Reference]) -> None:
        project, erased = self.project, ErasedCases(self.project)
        readings = [self._read(row, erased) for row in rows if isinstance(row, LabelledText)]
        self.predictions = self._predict([one for one in readings if one.is_new])
        with self.run.storing_batch():
            project.lock()
            # Read again, now that nothing can be erased until the batch is stored.
            erased = ErasedCases(project)
            drawn = Copies(_drawn(project).values_list("pk", "document__text"))
            for reading in readings:
                if erasure := erased.find(reading.digest, reading.case):
                    self.counts["erased"] += 1
                    place = reading.record.place
                    self.run.complain(Problem(_ERASED, place=place, citation=erasure.citation))
                else:
                    self._store(reading, drawn)
            for reference in (row for row in rows if isinstance(row, Reference)):
                self.labels.give_by_id(reference)

    def _read(self, row: LabelledText[JudgmentRecord], erased: ErasedCases) -> Reading:
        record = row.record
        digest, case = wording_digest(record.text), read_case(record.text, record.given)
        known = _same_wording(self.project, digest)
        is_new = not known and not erased.find(digest, case)
        needs_gist = is_new or (known and not known.official_gist)
        spans = align(record.text, record.gist) if record.gist and needs_gist else []
        return Reading(record, digest, case, row.answers, is_new, spans, row.in_set)

    def _predict(self, readings: list[Reading]) -> dict[str, Prediction]:
        """By digest. Of several copies, the first is the one that is stored."""
        texts: dict[str, str] = {}
        for reading in readings:
            texts.setdefault(reading.digest, reading.record.text)
        if not texts:
            return {}
        predictions = self.model.predict(list(texts.values()), self.run.stay_cancellable)
        threshold = threshold_for(self.project, self.model)
        cut = (replace(prediction, threshold=threshold) for prediction in predictions)
        return dict(zip(texts, cut, strict=True))

    def _store(self, reading: Reading, drawn: Copies) -> None:
        run, record = self.run, reading.record
        known = _same_wording(self.project, reading.digest)
        if known:
            judgment = known
        else:
            # It was not scored if its erasure was lifted a moment ago.
            scored = self.predictions if reading.is_new else self._predict([reading])
            judgment = _add(run, self.project, self.version, reading, scored[reading.digest], drawn)
            self.counts["added"] += 1
        answers = move_answers(reading.answers, record.text, judgment.text)
        self.labels.give(judgment.item, answers, record.place, reading.in_set)
        if self._add_official_gist(judgment, reading):
            self.counts["official"] += 1
        elif known:
            is_own = known.item.document.imported_by_id == run.job.pk
            self.repeats.count(reading.digest, is_own=is_own, has_labels=bool(answers))

    def _add_official_gist(self, judgment: Judgment, reading: Reading) -> bool:
        record = reading.record
        if not record.gist or judgment.official_gist:
            return False
        same_offsets = judgment.text == record.text
        spans = reading.official_spans if same_offsets else align(judgment.text, record.gist)
        if not spans:
            template = gettext_noop(
                "%(place)s: the official gist was not found in the text, so it will not train."
            )
            self.run.complain(Problem(template, place=record.place))
        ImportChange.note(self.run.job, judgment.item, ImportChange.Change.GIST_ADDED)
        return _attach_gist(judgment, record.gist, spans)


def _same_wording(project: Project, digest: str) -> Judgment | None:
    alike = Judgment.objects.filter(wording_digest=digest).select_related("item").order_by("pk")
    # Filtered here, so that the query starts from the digest and not from the project.
    return next((one for one in alike if one.item.project_id == project.pk), None)


def _drawn(project: Project) -> QuerySet[Item]:
    return project.items.filter(evaluation__in=project.evaluations.all())


def _add(
    run: Run,
    project: Project,
    version: ModelVersion,
    reading: Reading,
    prediction: Prediction,
    drawn: Copies,
) -> Judgment:
    record, case = reading.record, reading.case
    earlier = _earlier_text(project, reading)
    document = project.documents.create(
        external_id=record.id,
        source=record.place,
        digest=exact_digest(record.text),
        text=record.text,
        imported_by=run.job,
    )
    item = Item(project=project, document=document, position=document.pk, proposed_by=version)
    if drawn.of(record.text) or (earlier and _is_for_evaluation(earlier.item)):
        item.status = Item.Status.SET_ASIDE
        run.say(
            gettext_noop("%(place)s is set aside: it repeats a judgment in an evaluation set."),
            place=record.place,
        )
    item.save()
    if earlier:
        ordinary = Item.objects.filter(pk=earlier.pk, evaluation=None)
        if ordinary.update(status=Item.Status.SUPERSEDED, confirmed_at=None):
            ImportChange.note(run.job, earlier.item, ImportChange.Change.SUPERSEDED)
        run.say(
            gettext_noop("%(id)s is a revision. Earlier decisions stay with the earlier text."),
            id=record.id,
        )
    elif len(run.job.results) < MOST_REMARKS and case.number and _has_case(project, case):
        template = gettext_noop("%(place)s is added beside another text of %(citation)s.")
        run.say(template, place=record.place, citation=case.citation)
    judgment = Judgment.objects.create(
        item=item,
        revises=earlier,
        wording_digest=reading.digest,
        court=case.court[:MAX_ID_CHARACTERS],
        level=case.level,
        case_type=case.case_type,
        number=case.number[:MAX_ID_CHARACTERS],
        date=case.date,
        title=case.title,
        citation=case.citation if case.number else record.id or record.place,
        sentences=prediction.sentences,
        **proposal_fields(prediction, prediction.threshold),
    )
    index_text(judgment)
    return judgment


def _has_case(project: Project, case: Case) -> bool:
    """One case may have a judgment and several rulings, so only the same day's counts."""
    # Filtered here, so that the query starts from the number.
    alike = Judgment.objects.filter(number=case.number).order_by("-pk")[:MOST_NAMESAKES]
    return (project.pk, case.court, case.date) in alike.values_list(
        "item__project", "court", "date"
    )


def _is_for_evaluation(item: Item) -> bool:
    return item.evaluation_id is not None or item.status == Item.Status.SET_ASIDE


def _earlier_text(project: Project, reading: Reading) -> Judgment | None:
    record, case = reading.record, reading.case
    if not record.id:
        return None
    documents = list(project.documents.filter(external_id=record.id).values_list("pk", flat=True))
    namesakes = Judgment.objects.filter(item__document__in=documents, revisions=None)
    namesakes = namesakes.select_related("item")
    for other in namesakes.exclude(item__status=Item.Status.CHECK):
        if case.number and other.number:
            if (other.court, other.number) == (case.court, case.number):
                return other
            continue
        texts = other.text[:COMPARED_CHARACTERS], record.text[:COMPARED_CHARACTERS]
        if fuzz.ratio(*texts, score_cutoff=REVISION_SIMILARITY):
            return other
    return None


def _attach_gist(judgment: Judgment, gist: str, spans: list[Span]) -> bool:
    """It takes the place of a review only where nobody has begun one."""
    item = judgment.item
    judgment.official_gist = gist
    replaces_review = bool(spans) and item.status == Item.Status.OPEN and not item.opened
    if replaces_review:
        judgment.spans = spans
        item.status, item.label = Item.Status.OFFICIAL, GistLabel.GIST
        item.confirmed_at = timezone.now()
        item.save()
        count_as_newly_confirmed(item)
    judgment.save()
    index_gist(judgment)
    return replaces_review
