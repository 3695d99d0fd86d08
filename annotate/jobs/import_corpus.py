from collections import Counter

from django.db import transaction

from annotate.actions.arrange import arrange_pairs
from annotate.actions.retrain import ask_for_training
from annotate.actions.set_aside import set_aside
from annotate.chance import lot
from annotate.formats.corpus import TextRecord
from annotate.formats.labelled import Labelled, Reference, read_labelled_corpus
from annotate.jobs import mining
from annotate.jobs.adopting import Labels
from annotate.jobs.propose import catch_up
from annotate.jobs.uploaded import batches
from annotate.models import Document, Item, Pair, Project
from models_app.causal.mine import Found
from models_app.digests import exact_digest
from models_app.jobs.perform import Run
from models_app.problems import Problem, gettext_noop

GIVEN_AT_ONCE = 25
COUNTS = {
    "documents": gettext_noop("Documents added: %(count)d."),
    **mining.COUNTS,
    "known": gettext_noop("Already here, and left as they were: %(count)d."),
}


def run(run: Run) -> None:
    project = run.job.lineage.project
    miner = mining.Miner.of(project, run.stay_cancellable)
    counts = Counter(documents=0, pairs=0)
    labels = Labels(run, project)
    try:
        for rows in batches(run, read_labelled_corpus, mining.BATCH):
            records = [row.record for row in rows if isinstance(row, Labelled) and not row.pair]
            documents = _new_documents(project, records)
            counts.update(miner.mine(documents))
            counts.update(documents=len(documents), known=len(records) - len(documents))
            given = [row for row in rows if isinstance(row, Reference) or row.pair]
            for start in range(0, len(given), GIVEN_AT_ONCE):
                run.stay_cancellable(0)
                counts.update(_add_given(given[start : start + GIVEN_AT_ONCE], miner, labels))
    finally:
        counts["set_aside"] = set_aside(project)
        arrange_pairs(project)
        catch_up(project, miner.version)
        for name, template in COUNTS.items():
            if counts[name] or name == "pairs" or (name == "documents" and not counts["pairs"]):
                run.say(template, count=counts[name])
        labels.report()
    if run.job.problems and not counts.total() + labels.references:
        raise Problem(gettext_noop("Nothing was imported."))
    # Even with nothing new: an interrupted attempt may have stored it all.
    if project.pairs.exists():
        ask_for_training(project)


def _add_given(
    rows: list[Labelled[TextRecord] | Reference], miner: mining.Miner, labels: Labels
) -> Counter[str]:
    """Ready-made pairs are kept as they were cut, even where they are near-duplicates."""
    clauses = [row.pair.pair(row.text) for row in rows if isinstance(row, Labelled) and row.pair]
    scores = zip(clauses, miner.model.predict(clauses, miner.progress), strict=True)
    probabilities, counts = {pair.key: score for pair, score in scores}, Counter[str]()
    with transaction.atomic():
        miner.project.lock()
        for row in rows:
            if isinstance(row, Reference):
                labels.give_by_id(row)
            elif row.pair:
                key = row.pair.pair(row.text).key
                known = miner.project.pairs.filter(key=key).select_related("item").first()
                counts["known" if known else "pairs"] += 1
                pair = known or _add_pair(miner, row.record, row.pair, probabilities[key])
                labels.give(pair.item, row.answers, row.record.place)
    return counts


def _add_pair(miner: mining.Miner, record: TextRecord, found: Found, probability: float) -> Pair:
    about = {"external_id": record.id, "source": record.place, "text": record.text}
    document = miner.project.documents.get_or_create(
        digest=exact_digest(record.text), defaults=about
    )[0]
    item = miner.project.items.create(
        document=document,
        status=Item.Status.SET_ASIDE if mining.out_of_queue([document]) else Item.Status.OPEN,
        position=lot(found.pair(record.text).key),
        proposed_by=miner.version,
        probability=probability,
    )
    (pair := Pair.at(item, found)).save(force_insert=True)
    return pair


def _new_documents(project: Project, records: list[TextRecord]) -> list[Document]:
    by_digest: dict[str, TextRecord] = {}
    for record in records:
        by_digest.setdefault(exact_digest(record.text), record)
    known = set(project.documents.filter(digest__in=by_digest).values_list("digest", flat=True))
    return [
        Document(project=project, external_id=one.id, source=one.place, digest=key, text=one.text)
        for key, one in by_digest.items()
        if key not in known
    ]
