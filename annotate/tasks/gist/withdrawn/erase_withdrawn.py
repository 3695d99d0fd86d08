"""The job that erases the judgments of a previewed list, one by one, so that people can label."""

from annotate.models import Role
from annotate.tasks.gist.erase_judgment import erasable_texts, erase_judgment
from models_app.jobs.perform import Run
from models_app.problems import Problem, gettext_noop

_ERASED = gettext_noop(
    "Judgments erased: %(count)d. The log links to the models and backups that may hold each."
)


def run(run: Run) -> None:
    project, keys = run.job.lineage.project, run.job.arguments["items"]
    texts = erasable_texts(project)
    try:
        for number, key in enumerate(keys):
            run.progress(number / len(keys))
            admin = project.memberships.filter(user=run.job.started_by, role=Role.ADMIN).first()
            if not admin:
                raise Problem(gettext_noop("Whoever asked for this is no longer an admin."))
            # It may have gone with another text of the same judgment, or in an earlier attempt.
            if judgment := texts.filter(pk=key).first():
                erase_judgment(admin, judgment)
    finally:
        run.say(_ERASED, count=len(keys) - texts.filter(pk__in=keys).count())
