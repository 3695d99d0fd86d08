"""How far a project has come."""

from django.db.models import Count

from annotate.models import Item, Project


def status_counts(project: Project) -> dict[str, int]:
    """Of ordinary items only: a count of disputes in a blind set would give answers away."""
    rows = project.items.filter(evaluation=None).values_list("status").annotate(Count("pk"))
    counts = dict.fromkeys(Item.Status.values, 0) | dict(rows)
    return counts | {"reviewable": sum(counts[status] for status in Item.VOTED)}
