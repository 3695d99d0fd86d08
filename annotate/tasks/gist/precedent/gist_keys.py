"""The index by which a published gist is found from one that is like it."""

from django.db.models import Count

from annotate.models import Project
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.precedent.models import GistKey
from models_app.gist.precedent.nearest import index_keys, lookup_keys


def store_gist_keys(judgment: Judgment) -> None:
    """Whenever its gist may have changed."""
    GistKey.objects.filter(judgment=judgment).delete()
    if judgment.item.label == GistLabel.GIST:
        GistKey.objects.bulk_create(
            GistKey(judgment=judgment, project_id=judgment.item.project_id, key=key)
            for key in index_keys(judgment.gist)
        )


def judgments_sharing_keys(project: Project, wording: str, most: int) -> list[int]:
    """Those that share the most come first."""
    rows = GistKey.objects.filter(project=project, key__in=lookup_keys(wording))
    counted = rows.values("judgment").annotate(shared=Count("*")).order_by("-shared", "judgment")
    return [row["judgment"] for row in counted[:most]]
