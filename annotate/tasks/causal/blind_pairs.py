"""Which pairs are served without a proposal. The last digits of a key are as good as chance."""

from django.db.models import Q
from django.db.models.functions import Right
from django.db.models.lookups import LessThan

from annotate.models import Project


def falls_blind(project: Project) -> Q:
    return Q(LessThan(Right("key", 3), _blind_below(project)))


def key_falls_blind(project: Project, key: str) -> bool:
    return key[-3:] < _blind_below(project)


def _blind_below(project: Project) -> str:
    limit = 16**3 * project.blind_percent // 100
    return f"{limit:03x}" if limit < 16**3 else "g"
