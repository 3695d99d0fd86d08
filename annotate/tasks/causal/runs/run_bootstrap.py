"""Takes a bootstrap as far as it can go: to its end, or to a round that waits for people."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from django.db import InterfaceError, OperationalError, transaction

from annotate.actions.queue.claim_items import FRONT
from annotate.actions.versions.request_training import request_training
from annotate.jobs.save_version import version_saved_by
from annotate.jobs.train import rival_now, try_and_fit
from annotate.models import Item
from annotate.stable_hash import stable_hash
from annotate.tasks.causal.mined_corpus import MinedCorpus
from annotate.tasks.causal.models import BootstrapRun
from annotate.tasks.causal.order_pairs import order_pairs
from annotate.tasks.causal.training import CausalTraining
from annotate.tasks.causal.training_data import causal_data, confirmed_pairs, evaluation_pairs
from models_app.causal.bootstrap.journal import Round
from models_app.causal.bootstrap.mined_documents import MinedPair
from models_app.causal.bootstrap.rounds import EXHAUSTED, BootstrapObserver
from models_app.causal.model import CausalModel
from models_app.causal.recipes import recipe_named
from models_app.jobs.perform import Run
from models_app.problems import gettext_noop
from models_app.updates.updater import FOLDS

NO_VERSION = gettext_noop("The model in use stays as it is.")


class AwaitingReview(Exception):
    pass


@dataclass
class Reporter(BootstrapObserver):
    run: BootstrapRun

    def finished(self, done: Round) -> None:
        if done.report["round"] == len(self.run.rounds):
            self.run.rounds.append(done.report)
            self.run.examples.append(done.examples)
            self.run.save(update_fields=["rounds", "examples"])

    def about_to_add(self, number: int, positives: Sequence[MinedPair]) -> None:
        if self.run.review_size and number > self.run.asked_round and self._ask(number, positives):
            raise AwaitingReview

    @transaction.atomic
    def _ask(self, number: int, positives: Sequence[MinedPair]) -> bool:
        """A random sample, so that the share rejected speaks for the rest."""
        run = self.run
        run.project.lock()
        queued = run.project.pairs.filter(item__status=Item.Status.OPEN, item__evaluation=None)
        by_likeness = dict(queued.values_list("likeness", "pk"))
        shuffled = sorted(positives, key=lambda one: stable_hash(run.seed, one.likeness))
        items = (by_likeness[one.likeness] for one in shuffled if one.likeness in by_likeness)
        run.awaited.set(list(islice(items, run.review_size)))
        run.asked_round, run.waiting = number, bool(run.unreviewed.update(position=FRONT))
        run.save(update_fields=["asked_round", "waiting"])
        return run.waiting


def run(work: Run) -> None:
    run = BootstrapRun.objects.get(pk=work.job.arguments["run"])
    # An interrupted attempt may have got this far already.
    if run.waiting or run.stopped:
        return
    try:
        _conclude(work, run, _fit(work, run))
    except AwaitingReview:
        work.say(gettext_noop("Round %(round)d waits for people's review."), round=run.asked_round)
        return
    except (OperationalError, InterfaceError):
        # The database is away, and the job will be taken up again.
        raise
    except Exception:
        shutil.rmtree(run.checkpoints, ignore_errors=True)
        raise
    shutil.rmtree(run.checkpoints, ignore_errors=True)


def _fit(work: Run, run: BootstrapRun) -> CausalModel:
    data = causal_data(run.project, _held_out(run))
    return CausalModel.fit(
        MinedCorpus(run.project, data.documents, recipe_named(run.recipe)),
        recipe=run.recipe,
        labelled=data.labelled,
        exclude=data.exclude,
        base=CausalModel.load(run.project.lineage.starter.path),
        seed=run.seed,
        progress=work.progress,
        evaluation=evaluation_pairs(run.project),
        checkpoints=run.checkpoints,
        observer=Reporter(run),
    )


def _held_out(run: BootstrapRun) -> set[str]:
    """A fine-tuned encoder cannot forget a label for a trial, so some are taught only afterwards.

    They are from before the run began, so that every answer to a round trains.
    """
    if recipe_named(run.recipe).neural != "tuned":
        return set()
    earlier = confirmed_pairs(run.project).filter(item__confirmed_at__lte=run.created_at)
    names = earlier.values_list("likeness", flat=True)
    return {name for name in names if not stable_hash(name) % FOLDS}


def _conclude(work: Run, run: BootstrapRun, model: CausalModel) -> None:
    card = model.card
    run.stopped = card.stopped
    if run.review_size:
        # Pairs that were awaited in vain go back to their places.
        order_pairs(run.project)
    work.job.results.append(run.stopped)
    if not card.rounds or card.stopped["template"] == EXHAUSTED:
        work.say(NO_VERSION)
        run.save(update_fields=["stopped"])
        return
    training, project = CausalTraining(), run.project
    labels = training.confirmed_labels(project)
    plan = training.plan_teaching(project, model, labels, {"run": run.number})
    candidate = try_and_fit(work, project, plan, labels, work.stay_cancellable)
    with version_saved_by(work, candidate, rival_now(project, labels)) as run.version:
        run.save(update_fields=["stopped", "version"])
        # It takes in labels confirmed meanwhile.
        request_training(run.project)
