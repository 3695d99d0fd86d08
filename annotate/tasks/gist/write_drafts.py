"""Trains a project's generator when its gists have changed, and drafts the next judgments."""

from django.db import transaction

from annotate.models import Item, Project
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.training_data import draft_examples
from models_app import stored
from models_app.digests import fingerprint
from models_app.gist.reflow import gist_text
from models_app.gist.study.drafts.model import KIND, DraftModel
from models_app.jobs.perform import Run
from models_app.models import Lineage
from models_app.problems import gettext_noop
from models_app.progress import part
from models_app.versions import add_version, prune_old_versions, put_in_use, storing_version

# Writing is slow, and the next version's proposals will outdate the drafts.
AHEAD = 100
TRAINING_SHARE = 0.85


def run(run: Run) -> None:
    project = run.job.lineage.project
    model = _generator(run, project) if project.draft_recipe else None
    if not model:
        return
    waiting = Judgment.objects.filter(
        item__project=project, item__evaluation=None, item__status=Item.Status.OPEN
    )
    ahead = waiting.select_related("item__document").order_by("item__position")[:AHEAD]
    undrafted = [one for one in ahead if not one.draft and one.proposed_spans]
    extracts = [gist_text(one.text, one.proposed_spans) for one in undrafted]
    drafts = model.predict(extracts, part(run.progress, TRAINING_SHARE, 1))
    for judgment, draft in zip(undrafted, drafts, strict=True):
        waiting.filter(pk=judgment.pk).update(draft=draft)
    run.say(gettext_noop("Drafts written: %(count)d."), count=len(list(filter(None, drafts))))


def _generator(run: Run, project: Project) -> DraftModel | None:
    examples = draft_examples(project)
    if not examples:
        run.say(gettext_noop("No gist is confirmed yet, so there is nothing to learn from."))
        return None
    if not project.draft_lineage:
        project.draft_lineage = Lineage.objects.create(kind=KIND)
        project.save(update_fields=["draft_lineage"])
    recipe = project.written_draft_recipe
    data = fingerprint([recipe, *(f"{one.text}{one.spans}{one.gist}" for one in examples)])
    if trained := project.draft_lineage.versions.filter(fingerprint=data, pruned=False).first():
        return DraftModel.load(trained.path)
    model = DraftModel.fit(
        examples,
        recipe=recipe,
        progress=part(run.progress, 0, TRAINING_SHARE),
        checkpoints=run.job.checkpoints,
    )
    lineage = project.draft_lineage
    with stored.scratch() as scratch:
        model.save(folder := scratch / KIND)
        with (
            storing_version(lineage, folder, data, labels=len(examples)) as version,
            transaction.atomic(),
        ):
            put_in_use(lineage, add_version(version))
            run.renew_lease()
            prune_old_versions(lineage)
    Judgment.objects.filter(item__project=project, item__opened=False).update(draft="")
    return model
