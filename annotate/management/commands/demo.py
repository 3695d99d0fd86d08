from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from annotate.actions.demonstrate import demonstrate
from models_app.jobs.perform import perform
from models_app.models import Job
from models_app.problems import spell_out


class Command(BaseCommand):
    help = "Migrate, and load two small fictional projects."

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        for job in demonstrate():
            perform(job.pk)
            job.refresh_from_db()
            if job.status == Job.Status.FAILED:
                raise CommandError(" ".join(map(spell_out, job.problems)))
        self.stdout.write("The demonstration projects are loaded. Site admins see them at home.")
