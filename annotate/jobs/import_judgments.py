from collections import Counter
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from rapidfuzz import fuzz

from annotate.actions.arrange import arrange
from annotate.actions.plant import plant_checks
from annotate.actions.retrain import ask_for_drafts, retrain_if_due
from annotate.formats.answers import Answer
from annotate.formats.judgments import JudgmentRecord
from annotate.formats.labelled import Labelled, Reference, read_labelled_judgments
from annotate.formats.limits import MAX_ID_CHARACTERS
from annotate.jobs.adopting import Labels, moved
from annotate.jobs.propose import catch_up, proposal_fields, threshold_for
from annotate.jobs.uploaded import batches
from annotate.models import Item, Judgment, Label, Project
from annotate.near_duplicates import Copies
from annotate.search.index import index_gist, index_text
from models_app.digests import exact_digest, wording_digest
from models_app.gist.align import align
from models_app.gist.metadata import Case, read_case
from models_app.gist.model import GistModel, Prediction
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
    "known": gettext_noop("Already here, and left as they were: %(count)d."),
}


@dataclass(frozen=True)
class Reading:
    record: JudgmentRecord
    case: Case
    prediction: Prediction
    official_spans: list[Span]
    answers: list[Answer]


def run(run: Run) -> None:
    project = run.job.lineage.project
    version = project.lineage.active
    model = GistModel.load(version.path)
    counts, labels = Counter(added=0), Labels(run, project)
    try:
        for rows in batches(run, read_labelled_judgments, BATCH):
            records = [row for row in rows if isinstance(row, Labelled)]
            predictions = model.predict([record.text for record in records], run.stay_cancellable)
            threshold = threshold_for(project, model)
            cut = (replace(prediction, threshold=threshold) for prediction in predictions)
            readings = list(map(_read, records, cut))
            with transaction.atomic():
                project.lock()
                drawn = Copies(_drawn(project).values_list("pk", "document__text"))
                for reading in readings:
                    counts.update(_store(run, project, version, reading, drawn, labels))
                for reference in (row for row in rows if isinstance(row, Reference)):
                    labels.give_by_id(reference)
    finally:
        catch_up(project, version)
        for name, count in counts.items():
            run.say(COUNTS[name], count=count)
        labels.report()
    if run.job.problems and not counts.total() + labels.references:
        raise Problem(gettext_noop("Nothing was imported."))
    with transaction.atomic():
        project.lock()
        plant_checks(project)
        arrange(project, project.items.filter(opened=False))
        retrain_if_due(project)
        ask_for_drafts(project)


def _read(labelled: Labelled[JudgmentRecord], prediction: Prediction) -> Reading:
    record = labelled.record
    spans = align(record.text, record.gist) if record.gist else []
    return Reading(
        record, read_case(record.text, record.given), prediction, spans, labelled.answers
    )


def _drawn(project: Project) -> QuerySet[Item]:
    return project.items.filter(evaluation__in=project.evaluations.all())


def _store(
    run: Run,
    project: Project,
    version: ModelVersion,
    reading: Reading,
    drawn: Copies,
    labels: Labels,
) -> list[str]:
    record = reading.record
    same_wording = Judgment.objects.filter(wording_digest=wording_digest(record.text))
    # Filtered here, so that the query starts from the digest and not from the project.
    here = [one for one in same_wording.order_by("pk") if one.item.project_id == project.pk]
    judgment = here[0] if here else _add(run, project, version, reading, drawn)
    outcomes = ["known" if here else "added"]
    labels.give(judgment.item, moved(reading.answers, record.text, judgment.text), record.place)
    if record.gist and not judgment.official_gist:
        same_offsets = judgment.text == record.text
        spans = reading.official_spans if same_offsets else align(judgment.text, record.gist)
        if not spans:
            template = gettext_noop(
                "%(place)s: the official gist was not found in the text, so it will not train."
            )
            run.complain(Problem(template, place=record.place))
        if _attach_gist(judgment, record.gist, spans):
            return ["official"] if here else ["added", "official"]
    return outcomes


def _add(
    run: Run, project: Project, version: ModelVersion, reading: Reading, drawn: Copies
) -> Judgment:
    record, case = reading.record, reading.case
    earlier = _earlier_text(project, reading)
    document = project.documents.create(
        external_id=record.id,
        source=record.place,
        digest=exact_digest(record.text),
        text=record.text,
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
        ordinary.update(status=Item.Status.SUPERSEDED, confirmed_at=None)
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
        wording_digest=wording_digest(record.text),
        court=case.court[:MAX_ID_CHARACTERS],
        level=case.level,
        case_type=case.case_type,
        number=case.number[:MAX_ID_CHARACTERS],
        date=case.date,
        title=case.title,
        citation=case.citation if case.number else record.id or record.place,
        sentences=reading.prediction.sentences,
        **proposal_fields(reading.prediction, reading.prediction.threshold),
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
        item.status, item.label = Item.Status.OFFICIAL, Label.GIST
        item.confirmed_at = timezone.now()
        item.save()
    judgment.save()
    index_gist(judgment)
    return replaces_review
