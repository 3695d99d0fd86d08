from typing import Any

from django.db import transaction

from annotate.actions.confirm import confirm
from annotate.actions.plant import plant_checks
from annotate.models import Item, Membership


@transaction.atomic
def configure(admin: Membership, **settings: Any) -> None:
    admin.require_admin()
    project = admin.project
    project.lock()
    required_before = project.labels_required
    for name, value in settings.items():
        setattr(project, name, value)
    project.save()
    if project.labels_required != required_before:
        voted = project.items.filter(answers__gt=0, evaluation=None, status__in=Item.VOTED)
        for item in voted.iterator():
            confirm(item)
    plant_checks(project)
