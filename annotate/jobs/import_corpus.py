from collections import Counter
from dataclasses import asdict, dataclass

from django.db import transaction

from annotate.actions.retrain import ask_for_training
from annotate.actions.set_aside import set_aside
from annotate.chance import lot
from annotate.formats.corpus import TextRecord, read_corpus
from annotate.jobs.uploaded import batches
from annotate.models import Document, Item, Pair, Project
from models_app.causal import pairs
from models_app.causal.holdout import may_be_set_aside
from models_app.causal.mine import Found, mine
from models_app.causal.model import CausalModel
from models_app.digests import exact_digest
from models_app.jobs.perform import Run
from models_app.models import ModelVersion
from models_app.problems import Problem, gettext_noop

BATCH = 500
COUNTS = {
    "documents": gettext_noop("Documents added: %(count)d."),
    "pairs": gettext_noop("New pairs found: %(count)d."),
    "known": gettext_noop("Already here, and left as they were: %(count)d."),
    "set_aside": gettext_noop("Pairs set aside for evaluation: %(count)d."),
}


@dataclass(frozen=True)
class Candidate:
    document: Document
    found: Found
    clauses: pairs.Pair


def run(run: Run) -> None:
    project = run.job.lineage.project
    version = project.lineage.active
    model = CausalModel.load(version.path)
    counts = Counter(documents=0, pairs=0)
    try:
        for records in batches(run, read_corpus, BATCH):
            documents = _new_documents(project, records)
            candidates = _new_candidates(project, documents)
            probabilities = model.predict([one.clauses for one in candidates]) if candidates else []
            _store(project, version, documents, candidates, probabilities)
            known = len(records) - len(documents)
            counts.update(documents=len(documents), pairs=len(candidates), known=known)
    finally:
        counts["set_aside"] = set_aside(project)
        for name, template in COUNTS.items():
            if counts[name] or name in ("documents", "pairs"):
                run.say(template, count=counts[name])
    if run.job.problems and not counts["documents"] + counts["known"]:
        raise Problem(gettext_noop("Nothing was imported."))
    # Even with nothing new: an interrupted attempt may have stored it all.
    if project.pairs.exists():
        ask_for_training(project)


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


def _new_candidates(project: Project, documents: list[Document]) -> list[Candidate]:
    by_key: dict[str, Candidate] = {}
    for document in documents:
        mined = [Candidate(document, at, at.pair(document.text)) for at in mine(document.text)]
        document.held_out = may_be_set_aside(document.text, {one.clauses.family for one in mined})
        for candidate in mined:
            by_key.setdefault(candidate.clauses.key, candidate)
    keys = list(by_key)
    for start in range(0, len(keys), BATCH):
        known = project.pairs.filter(key__in=keys[start : start + BATCH])
        for key in known.values_list("key", flat=True):
            del by_key[key]
    return list(by_key.values())


@transaction.atomic
def _store(
    project: Project,
    version: ModelVersion,
    documents: list[Document],
    candidates: list[Candidate],
    probabilities: list[float],
) -> None:
    Document.objects.bulk_create(documents)
    items = Item.objects.bulk_create(
        Item(
            project=project,
            document=one.document,
            position=lot(one.clauses.key),
            proposed_by=version,
            probability=probability,
        )
        for one, probability in zip(candidates, probabilities, strict=True)
    )
    Pair.objects.bulk_create(
        Pair(
            item=item,
            project=project,
            key=one.clauses.key,
            family=one.clauses.family,
            **asdict(one.found),
        )
        for item, one in zip(items, candidates, strict=True)
    )
