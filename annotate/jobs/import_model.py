"""Checks an uploaded model, tries it, and keeps it as a version that an admin may put in use."""

import logging
from pathlib import Path

from annotate.formats.rows import UNSTORABLE
from annotate.jobs.compare_versions import Rival, VersionComparison, mark_labels
from annotate.jobs.save_version import folder_saved_by
from annotate.models import Project
from models_app import stored
from models_app.archives import damaged
from models_app.bundles import pretrained_names, unpack
from models_app.core.cards import Card, read_card
from models_app.disk import is_disk_full
from models_app.jobs.perform import Run
from models_app.problems import Problem, gettext_noop
from models_app.version_files import is_usable

logger = logging.getLogger(__name__)


def run(run: Run) -> None:
    project, [name] = run.job.lineage.project, run.job.arguments["names"]
    trusted = bool(run.job.started_by and run.job.started_by.is_superuser)
    with stored.scratch() as scratch:
        folder = unpack(run.job.uploads / "0", name, scratch)
        try:
            card = _tried(project, folder, trusted)
        except Problem as problem:
            # The worker's own folders are nothing to the person who uploaded.
            for key, value in problem.note["values"].items():
                if isinstance(value, str):
                    shown = value.replace(str(scratch), name)
                    problem.note["values"][key] = UNSTORABLE.sub("?", shown)
            raise
        except Exception as error:
            if is_disk_full(error):
                raise
            logger.warning("The uploaded model does not work", exc_info=True)
            raise damaged(name, type(error).__name__) from error
        earlier = project.lineage.versions.filter(pruned=False, details__has_key="uploaded")
        if same := next((one for one in earlier if is_usable(one) and one.card == card), None):
            run.say(gettext_noop("This is version %(number)d already."), number=same.number)
            return
        rival = Rival(project, project.task.training.confirmed_labels(project))
        result = compare_foreign_model(run, rival, folder)
        with folder_saved_by(run, folder, rival, result, uploaded=name):
            pass


def compare_foreign_model(run: Run, rival: Rival, folder: Path) -> VersionComparison:
    """For a model that was not trained here: on the labels that it did not learn elsewhere."""
    card = read_card(folder, rival.project.kind)
    learnt = set(card.documents).difference(rival.starter.card.documents)
    names = rival.fair_names(name for name in rival.labels if name not in learnt)
    model = rival.training.model_class.load(folder)
    marks = mark_labels(rival.training, model, rival.labels, names, run.stay_cancellable)
    return rival.compare(marks, run.stay_cancellable)


def _tried(project: Project, folder: Path, trusted: bool) -> Card:
    card = read_card(folder, project.kind)
    _require_sound(card)
    training = project.task.training
    if (unknown := pretrained_names(folder) - training.known_pretrained) and not trusted:
        raise Problem(
            gettext_noop("This model loads %(name)s, so only a site admin can upload it."),
            name=ascii(min(unknown)[:200]),
        )
    chances = training.sample_probabilities(folder)
    if not all(0 <= chance <= 1 for chance in chances):
        raise ValueError(chances)
    return card


def _require_sound(card: Card) -> None:
    """As far as the database, the pages and the trainer rely on it."""
    details = card.details_as_json()
    curve = [(cut, precision, recall) for cut, precision, recall in details.get("curve", [])]
    numbers = [*card.scores.values(), *(number for row in curve for number in row)]
    names = [*details.get("documents", []), *details.get("kinds", [])]
    if not (
        card.recipe.isprintable()
        and len(card.recipe) <= 50
        and card.fingerprint.isalnum()
        and len(card.fingerprint) <= 64
        and card.seed in range(-(2**31), 2**31)
        and all(key.isidentifier() for key in card.scores)
        and all(0 <= number <= 1 for number in numbers)
        and all(name.isprintable() for name in names)
        and isinstance(details.get("members", 0), int)
    ):
        raise ValueError("The card is not one that Riyu wrote.")
