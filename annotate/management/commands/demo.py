from typing import Any

from django.core.management import CommandError

from annotate.actions.projects.load_demonstration import load_demonstration
from annotate.management.site_command import SiteCommand
from annotate.upkeep.upgrade import upgrade
from models_app.jobs.perform import perform
from models_app.models import Job
from models_app.problems import spell_out


class Command(SiteCommand):
    help = "Migrate, and load two small fictional projects with sample answers."

    def handle(self, *args: Any, **options: Any) -> None:
        upgrade()
        load_demonstration()
        jobs = Job.objects.filter(lineage__project__is_demo=True)
        waiting = jobs.filter(status=Job.Status.QUEUED).order_by("pk")
        # A job may start others, and one that a worker has taken is left to it.
        while job := next((one for one in waiting.all() if perform(one.pk)), None):
            job.refresh_from_db()
            if job.status == Job.Status.FAILED:
                raise CommandError(" ".join(map(spell_out, job.problems)))
        self.stdout.write("The demonstration projects are loaded. Site admins see them at home.")
