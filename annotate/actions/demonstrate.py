"""Loads the two demonstration projects."""

from django.core.files.base import ContentFile
from django.db import transaction
from django.utils.translation import gettext as _

from annotate.actions.upload import start_import
from annotate.models import Project, Role, User
from annotate.shipped import SAMPLES
from models_app.models import Job, Kind
from models_app.versions import begin_lineage


@transaction.atomic
def demonstrate() -> list[Job]:
    """Every site admin joins. Loading again adds nothing."""
    contents = {
        Kind.GIST: (_("Demo: fictional judgments"), sorted(SAMPLES.glob("judgments/*.txt"))),
        Kind.CAUSAL: (_("Demo: fictional causal pairs"), [SAMPLES / "corpus.jsonl"]),
    }
    jobs = []
    for kind, (name, paths) in contents.items():
        project = Project.objects.filter(is_demo=True, kind=kind).first()
        if not project:
            project = Project.objects.create(
                name=name, kind=kind, is_demo=True, lineage=begin_lineage(kind)
            )
            files = [ContentFile(path.read_bytes(), path.name) for path in paths]
            jobs.append(start_import(project, files))
        for admin in User.objects.filter(is_superuser=True):
            project.memberships.get_or_create(user=admin, defaults={"role": Role.ADMIN})
    return jobs
