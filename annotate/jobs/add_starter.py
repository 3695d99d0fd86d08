"""Makes the starter of this release a version of the project, judged like any other."""

from annotate.actions.versions.request_training import request_training
from annotate.jobs.compare_versions import Rival
from annotate.jobs.import_model import compare_foreign_model
from annotate.jobs.save_version import folder_saved_by
from models_app.jobs.perform import Run
from models_app.problems import gettext_noop
from models_app.version_files import copy_of_starter, has_shipped_starter

BY_HAND = gettext_noop("An admin can put it in use on the Models page.")


def run(run: Run) -> None:
    project = run.job.lineage.project
    if has_shipped_starter(project.lineage):
        run.say(gettext_noop("This project has the newest starter already."))
        return
    rival = Rival(project, project.task.training.confirmed_labels(project))
    name = project.lineage.starter_name
    with copy_of_starter(project.kind, name) as folder:
        result = compare_foreign_model(run, rival, folder)
        with folder_saved_by(
            run, folder, rival, result, is_starter=True, starter_name=name
        ) as version:
            is_live = project.lineage.active == version
            if is_live and project.retrain_after:
                # It has yet to learn the project's own labels.
                request_training(project)
    if not is_live:
        run.say(BY_HAND)
