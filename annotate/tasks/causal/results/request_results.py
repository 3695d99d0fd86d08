"""Asks for the results of a bootstrap or of an evaluation set, as a ZIP for a paper."""

from django.utils.translation import gettext as _

from annotate.actions.files.export_files import start_export
from annotate.actions.refusals import Refusal
from annotate.actions.versions.predict_text import require_no_set_to_label
from annotate.models import Membership
from models_app.encoders import workers_for
from models_app.models import Job

FORMAT = "results"


def request_results(admin: Membership, *, bootstrap: int | None, evaluation_set: int | None) -> Job:
    """Each is given by its number."""
    admin.require_admin()
    require_no_set_to_label(admin)
    project = admin.project
    if (bootstrap is None) == (evaluation_set is None):
        raise Refusal(_("Name either a bootstrap or an evaluation set."))
    if bootstrap is not None:
        run = project.runs.filter(number=bootstrap).defer("examples").first()
        if not run or run.unfinished or not run.rounds:
            raise Refusal(_("Only a bootstrap that has ended after a round has results."))
    elif not project.evaluations.filter(number=evaluation_set or 0, frozen_at__isnull=False):
        raise Refusal(_("Only a frozen evaluation set has results."))
    # The job goes to a worker that can score the newest version with an encoder.
    versions = project.lineage.versions.filter(pruned=False).order_by("-number")
    newest = next((one for one in versions if one.encoders and workers_for(one)), None)
    name = f"set-{evaluation_set}" if bootstrap is None else f"bootstrap-{bootstrap}"
    return start_export(
        admin,
        f"results-{name}.zip",
        format=FORMAT,
        bootstrap=bootstrap,
        evaluation_set=evaluation_set,
        encoders=newest.encoders if newest else [],
    )
