from collections import Counter

from annotate.actions.arrange import arrange_pairs
from annotate.actions.retrain import ask_for_training
from annotate.actions.set_aside import set_aside
from annotate.formats.corpus import TextRecord, read_corpus
from annotate.jobs import mining
from annotate.jobs.propose import catch_up
from annotate.jobs.uploaded import batches
from annotate.models import Document, Project
from models_app.digests import exact_digest
from models_app.jobs.perform import Run
from models_app.problems import Problem, gettext_noop

COUNTS = {
    "documents": gettext_noop("Documents added: %(count)d."),
    **mining.COUNTS,
    "known": gettext_noop("Already here, and left as they were: %(count)d."),
}


def run(run: Run) -> None:
    project = run.job.lineage.project
    miner = mining.Miner.of(project, run.stay_cancellable)
    counts = Counter(documents=0, pairs=0)
    try:
        for records in batches(run, read_corpus, mining.BATCH):
            documents = _new_documents(project, records)
            counts.update(miner.mine(documents))
            counts.update(documents=len(documents), known=len(records) - len(documents))
    finally:
        counts["set_aside"] = set_aside(project)
        arrange_pairs(project)
        catch_up(project, miner.version)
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
