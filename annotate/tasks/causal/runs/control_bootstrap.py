"""Starts a bootstrap, lets it go on after people's review, and stops it."""

import shutil
from collections import Counter, defaultdict

from django.db import transaction
from django.utils.translation import gettext as _

from annotate.actions.refusals import Refusal
from annotate.models import Membership, Project, Review, User
from annotate.tasks.causal.models import BootstrapRun
from models_app.jobs.leases import cancel
from models_app.jobs.queue import start
from models_app.models import Job
from models_app.problems import gettext_noop, note


@transaction.atomic
def start_bootstrap(admin: Membership, recipe: str, seed: int, review_size: int) -> BootstrapRun:
    admin.require_admin()
    project = admin.project
    project.lock()
    earlier = list(project.runs.select_related("job").defer("rounds", "examples"))
    if any(run.unfinished for run in earlier):
        raise Refusal(_("A bootstrap is under way. Let it finish, or stop it."))
    for run in earlier:
        # Left if its job was cancelled in the queue, or killed its worker for good.
        shutil.rmtree(run.checkpoints, ignore_errors=True)
    run = project.runs.create(
        number=len(earlier) + 1,
        recipe=recipe,
        seed=seed,
        review_size=review_size,
        started_by=admin.user,
    )
    _go_on(run)
    return run


@transaction.atomic
def continue_now(admin: Membership, run: BootstrapRun) -> None:
    admin.require_admin()
    admin.project.lock()
    run.refresh_from_db()
    if run.waiting:
        _go_on(run)


def continue_if_reviewed(project: Project) -> None:
    for run in project.runs.filter(waiting=True).defer("rounds", "examples"):
        if not run.unreviewed.exists():
            _go_on(run)


@transaction.atomic
def stop_bootstrap(admin: Membership, run: BootstrapRun) -> None:
    admin.require_admin()
    admin.project.lock()
    run.refresh_from_db()
    if run.waiting:
        run.waiting, run.stopped = False, note(gettext_noop("An admin stopped it."))
        run.save(update_fields=["waiting", "stopped"])
        run.unreviewed.update(position=0)
        shutil.rmtree(run.checkpoints, ignore_errors=True)
    elif run.job:
        cancel(run.job)


def _go_on(run: BootstrapRun) -> None:
    run.unreviewed.update(position=0)
    run.waiting = False
    run.job = start(run.project.lineage, Job.Task.BOOTSTRAP, run.started_by, run=run.pk)
    run.save(update_fields=["waiting", "job"])


def who_holds_items(run: BootstrapRun) -> dict[User, Counter[str]]:
    """How many of the pairs that a bootstrap waits for each member holds, or has skipped."""
    members = run.project.memberships.values("user")
    reviews = Review.objects.filter(item__in=run.unreviewed, user__in=members)
    counts: dict[User, Counter[str]] = defaultdict(Counter)
    for review in reviews.holding().select_related("user"):
        counts[review.user]["assigned" if review.assigned else "claimed"] += 1
    for review in reviews.filter(state=Review.State.SKIPPED).select_related("user"):
        counts[review.user]["skipped"] += 1
    return dict(sorted(counts.items(), key=lambda row: row[0].username))
