from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from math import comb
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from rapidfuzz import fuzz

from annotate.actions.outcomes.write_outcome import suspend_outcomes, write_outcome
from annotate.actions.queue.create_check_items import create_check_items
from annotate.actions.versions.request_training import retrain_if_due
from annotate.formats.answers import FileAnswer
from annotate.formats.exported_sets import ExportedSet
from annotate.formats.limits import MAX_ID_CHARACTERS
from annotate.formats.upload_reader import LabelledText, LabelsById
from annotate.jobs.propose import refresh_if_outdated, version_for_import
from annotate.jobs.read_uploads import REPEAT_COUNTS
from annotate.models import Document, ImportChange, Item, Project
from annotate.near_duplicates import Copies
from annotate.tasks.base.answers import Outcome
from annotate.tasks.base.importer import Importer, UploadedRow
from annotate.tasks.gist.compare_imported_gists import BatchComparisons
from annotate.tasks.gist.erased_cases import ErasedCases
from annotate.tasks.gist.formats.judgments import JudgmentRecord
from annotate.tasks.gist.formats.selection import LEFT_OUT, Selection
from annotate.tasks.gist.judgment_reading import JudgmentReading
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.missing_details import missing_details
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.precedent.read_precedent import request_unread_precedent
from annotate.tasks.gist.precedent.store import link_citations, store_citations
from annotate.tasks.gist.proposals import proposal_fields, threshold_for
from annotate.tasks.gist.queueing import order_judgments
from annotate.tasks.gist.search.index import index_gist, index_text, statutes_to_index
from annotate.tasks.gist.settings import request_drafts
from annotate.tasks.gist.triage.store import refresh_outdated_triage, store_triage
from models_app.digests import exact_digest, wording_digest
from models_app.gist.align import align
from models_app.gist.law.cases import Case, read_case
from models_app.gist.model import GistModel
from models_app.gist.text.folding import fold, origins
from models_app.jobs.perform import Run
from models_app.models import ModelVersion
from models_app.problems import Problem, gettext_noop
from models_app.spans import Span, tidy

# Files often number their rows from 1, so a shared id alone does not make a revision.
REVISION_SIMILARITY = 70
COMPARISONS_A_ROW = 5
MOST_NAMESAKES = 100
MOST_REMARKS = 20
COMPARED_CHARACTERS = 20_000
COUNTS = {
    "added": gettext_noop("Judgments added: %(count)d."),
    "official": gettext_noop("Official gists found in their text: %(count)d."),
    "incomplete": gettext_noop(
        "Added without a court, a number or a date: %(count)d. The page of each says why."
    ),
    **REPEAT_COUNTS,
    "left_out": LEFT_OUT,
    "erased": gettext_noop("Left out, because they were erased: %(count)d."),
}
_ERASED = gettext_noop(
    "%(place)s is left out: %(citation)s was erased. An admin can allow it again, from the log."
)


@dataclass(frozen=True)
class PreparedJudgment:
    """What is worked out about a row before the project is locked."""

    record: JudgmentRecord
    digest: str
    case_if_read: Case | None
    answers: list[FileAnswer]
    is_new: bool
    official_spans: list[Span]
    in_set: ExportedSet | None

    @property
    def case(self) -> Case:
        return self.case_if_read or read_case(self.record.text, self.record.given)


class JudgmentImporter(Importer):
    batch_size = 20
    count_notes = COUNTS

    def __init__(self, run: Run, project: Project) -> None:
        super().__init__(run, project)
        self.version = version_for_import(project)
        self.readings: dict[str, JudgmentReading] = {}
        # The keys of the judgments that this batch has added.
        self.added: list[int] = []
        # By digest, those of the batch's texts that the project has.
        self.stored: dict[str, Judgment] = {}
        # The digests whose rows this batch may have changed since it read them.
        self.used: set[str] = set()
        only = run.job.arguments.get("only", {})
        self.selection = Selection(**only, counts=self.counts, found=run.counts("courts"))

    @cached_property
    def model(self) -> GistModel:
        return GistModel.load(self.version.path)

    def takes(self, row: UploadedRow | Problem) -> bool:
        if isinstance(row, LabelsById):
            return True
        return self.selection.takes(row.record if isinstance(row, LabelledText) else row)

    def weigh(self, row: UploadedRow) -> int:
        """A batch must bring no more comparisons than the cache holds."""
        pairs = comb(len(row.answers), 2) if isinstance(row, LabelledText) else 0
        return max(1, pairs // COMPARISONS_A_ROW)

    def add_batch(self, rows: list[UploadedRow]) -> None:
        project = self.project
        batch = self._prepare_batch(rows)
        digests = [one.digest for one in batch]
        references = [row for row in rows if isinstance(row, LabelsById)]
        self._prepare_comparisons(batch, references)
        with self.run.storing_batch():
            project.lock()
            # Read again, now that nothing can be erased until the batch is stored.
            erased, self.stored = ErasedCases(project), _stored_wordings(project, digests)
            self.used.clear()
            drawn = Copies(_drawn(project).values_list("pk", "document__text"))
            for prepared in batch:
                if erased and (erasure := erased.find(prepared.digest, prepared.case)):
                    self.counts["erased"] += 1
                    place = prepared.record.place
                    self.run.complain(Problem(_ERASED, place=place, citation=erasure.citation))
                else:
                    self._store(prepared, drawn)
            for reference in references:
                self.labels.give_by_id(reference)
            order_judgments(project, Item.objects.filter(pk__in=self.added))
        self.added.clear()
        link_citations(project, self.run.stay_cancellable)

    def queue_what_was_stored(self) -> None:
        refresh_if_outdated(self.project, self.version)
        refresh_outdated_triage(self.project)
        request_unread_precedent(self.project)

    @transaction.atomic
    def follow_up(self) -> None:
        for problem in self.selection.courts_not_found():
            self.run.complain(problem)
        project = self.project
        project.lock()
        create_check_items(project)
        order_judgments(project, project.items.filter(opened=False))
        retrain_if_due(project)
        request_drafts(project)

    def is_said_of_none(self, count_name: str) -> bool:
        return count_name == "added"

    def scoring_version(self) -> ModelVersion:
        return self.version

    def score_with(self, version: ModelVersion) -> None:
        self.version = version

    def work_ahead(self, rows: list[UploadedRow]) -> dict[str, Any]:
        batch = self._prepare_batch(rows)
        firsts = {one.digest: one.record.text for one in reversed(batch) if one.is_new}
        spans = {_alignment_key(one.record): one.official_spans for one in batch if one.is_new}
        return spans | {
            exact_digest(text): self.readings[digest].as_json() for digest, text in firsts.items()
        }

    def _prepare_batch(self, rows: list[UploadedRow]) -> list[PreparedJudgment]:
        erased = ErasedCases(self.project)
        texts = [row for row in rows if isinstance(row, LabelledText)]
        digests = [wording_digest(row.text) for row in texts]
        self.stored = _stored_wordings(self.project, digests)
        batch = [self._prepare(*both, erased) for both in zip(texts, digests, strict=True)]
        self.readings = self._read([one for one in batch if one.is_new])
        return batch

    def _prepare(
        self, row: LabelledText[JudgmentRecord], digest: str, erased: ErasedCases
    ) -> PreparedJudgment:
        record = row.record
        if self.labels.is_contradicted(record.place):
            record = replace(record, gist="")
        known = self.stored.get(digest)
        # Reading the case would be much of the time of importing a judgment again.
        case = None if known and not erased else read_case(record.text, record.given)
        is_new = case is not None and not known and not erased.find(digest, case)
        needs_gist = is_new or (known and not known.official_gist)
        spans = self._official_spans(record) if record.gist and needs_gist else []
        return PreparedJudgment(record, digest, case, row.answers, is_new, spans, row.in_set)

    def _prepare_comparisons(
        self, batch: list[PreparedJudgment], references: list[LabelsById]
    ) -> None:
        comparisons = BatchComparisons()
        # Of several copies, the first is the one that is stored.
        texts = {one.digest: one.record.text for one in reversed(batch)}
        for prepared in (one for one in batch if one.answers):
            self.run.stay_cancellable(0)
            known, text = self.stored.get(prepared.digest), texts[prepared.digest]
            item = known.item if known else None
            document = item.document if item else Document(digest=exact_digest(text), text=text)
            answers = _moved_answers(prepared.answers, prepared.record.text, document.text)
            comparisons.prepare(document, item, answers)
        for reference in references:
            self.run.stay_cancellable(0)
            # It is reported when the batch is stored.
            with suppress(Problem):
                item = self.labels.item_named(reference.id, reference.row.place)
                answers = self.labels.answers_on(reference, item.document.text)
                comparisons.prepare(item.document, item, answers)

    def _read(self, batch: list[PreparedJudgment]) -> dict[str, JudgmentReading]:
        """By digest. Of several copies, the first is the one that is stored."""
        texts: dict[str, str] = {}
        for prepared in batch:
            texts.setdefault(prepared.digest, prepared.record.text)
        readings = {
            digest: JudgmentReading.from_json(saved)
            for digest, text in texts.items()
            if self.worked_ahead and (saved := self.worked_ahead.get(exact_digest(text)))
        }
        if unread := {digest: text for digest, text in texts.items() if digest not in readings}:
            predictions = self.model.predict(list(unread.values()), self.run.stay_cancellable)
            for (digest, text), prediction in zip(unread.items(), predictions, strict=True):
                readings[digest] = JudgmentReading(prediction, statutes_to_index(text))
        return readings

    def _official_spans(self, record: JudgmentRecord) -> list[Span]:
        saved = self.worked_ahead.get(_alignment_key(record))
        return _gist_spans(record.text, record.gist) if saved is None else list(map(tuple, saved))

    def _store(self, prepared: PreparedJudgment, drawn: Copies) -> None:
        run, record = self.run, prepared.record
        if prepared.digest in self.used:
            # An earlier copy in this batch has added it, or may have changed it.
            self.stored |= _stored_wordings(self.project, [prepared.digest])
        self.used.add(prepared.digest)
        if known := self.stored.get(prepared.digest):
            judgment = known
        else:
            # It was not scored if its erasure was lifted a moment ago.
            readings = self.readings if prepared.is_new else self._read([prepared])
            reading = readings[prepared.digest].cut_at(threshold_for(self.project, self.model))
            judgment = _add(run, self.project, self.version, prepared, reading, drawn)
            self.added.append(judgment.pk)
            self.counts["added"] += 1
            self.counts["incomplete"] += bool(missing_details(judgment))
            if judgment.revises:
                self.used.add(judgment.revises.wording_digest)
        answers = prepared.answers and _moved_answers(prepared.answers, record.text, judgment.text)
        self.labels.give(judgment.item, answers, record.place, prepared.in_set)
        if self._add_official_gist(judgment, prepared):
            self.counts["official"] += 1
        elif known:
            is_own = known.item.document.imported_by_id == run.job.pk
            self.repeats.count(prepared.digest, is_own=is_own, has_labels=bool(answers))

    def _add_official_gist(self, judgment: Judgment, prepared: PreparedJudgment) -> bool:
        record = prepared.record
        if not record.gist or judgment.official_gist:
            return False
        same_offsets = judgment.text == record.text
        spans = prepared.official_spans if same_offsets else _gist_spans(judgment.text, record.gist)
        if not spans:
            template = gettext_noop(
                "%(place)s: the official gist was not found in the text, so it will not train."
            )
            self.run.complain(Problem(template, place=record.place))
        ImportChange.note(self.run.job, judgment.item, ImportChange.Change.GIST_ADDED)
        return _attach_gist(judgment, record.gist, spans)


def _alignment_key(record: JudgmentRecord) -> str:
    return f"{exact_digest(record.text)} {exact_digest(record.gist)}"


def _gist_spans(text: str, gist: str) -> list[Span]:
    """A gist that is too long to look for is reported, with its row, as one that was not found."""
    try:
        return align(text, gist)
    except Problem:
        return []


def _stored_wordings(project: Project, digests: list[str]) -> dict[str, Judgment]:
    """By digest, the earliest judgment with each."""
    alike = Judgment.objects.filter(wording_digest__in=digests).select_related("item__document")
    slim = alike.defer("scores", "sentences", "item__document__text").order_by("-pk")
    # Filtered here, so that the query starts from the digests and not from the project.
    return {one.wording_digest: one for one in slim if one.item.project_id == project.pk}


def _drawn(project: Project) -> QuerySet[Item]:
    return project.items.filter(evaluation__in=project.evaluations.all())


def _add(
    run: Run,
    project: Project,
    version: ModelVersion,
    prepared: PreparedJudgment,
    reading: JudgmentReading,
    drawn: Copies,
) -> Judgment:
    record, case, prediction = prepared.record, prepared.case, reading.prediction
    earlier = _earlier_text(project, prepared)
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
        if suspend_outcomes(ordinary, Item.Status.SUPERSEDED):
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
        wording_digest=prepared.digest,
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
    index_text(judgment, reading.statutes)
    store_triage(item, prediction)
    store_citations(judgment, prediction.citations)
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


def _earlier_text(project: Project, prepared: PreparedJudgment) -> Judgment | None:
    record, case = prepared.record, prepared.case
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
    judgment.save()
    if replaces_review:
        write_outcome(item, Item.Status.OFFICIAL, Outcome(GistLabel.GIST, spans))
    else:
        index_gist(judgment)
    return replaces_review


def _moved_answers(answers: list[FileAnswer], given: str, stored: str) -> list[FileAnswer]:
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
