from typing import Any

from django.core.management import CommandError

from annotate.actions.projects.load_demonstration import load_demonstration
from annotate.management.site_command import SiteCommand
from annotate.upkeep.upgrade import upgrade
from models_app.jobs.perform import perform
from models_app.models import Job
from models_app.problems import spell_out


class Command(SiteCommand):
    help = "Migrate, and load two small fictional projects."

    def handle(self, *args: Any, **options: Any) -> None:
        upgrade()
        for job in load_demonstration():
            perform(job.pk)
            job.refresh_from_db()
            if job.status == Job.Status.FAILED:
                raise CommandError(" ".join(map(spell_out, job.problems)))
        self.stdout.write("The demonstration projects are loaded. Site admins see them at home.")
