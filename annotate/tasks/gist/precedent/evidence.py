"""What later judgments quote of a judgment, as evidence for the model."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import BigIntegerField, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from annotate.tasks.gist.precedent.models import CitationLink
from models_app.spans import Span


@dataclass
class Quotations:
    spans: list[Span] = field(default_factory=list)
    # The sum of their links' keys, which changes whenever one comes or goes.
    stamp: int = 0


def quotations_of(keys: Collection[int]) -> defaultdict[int, Quotations]:
    found: defaultdict[int, Quotations] = defaultdict(Quotations)
    rows = _quoting_links().filter(cited__in=keys).values_list("pk", "cited", "quoted")
    for link, cited, quoted in rows:
        found[cited].spans += [(start, end) for start, end in quoted or ()]
        found[cited].stamp += link
    return found


def quotations_stamp() -> Coalesce:
    """`Quotations.stamp`, in a query of rows that have a judgment's key."""
    own = _quoting_links().filter(cited=OuterRef("pk")).values("cited")
    total = Subquery(own.annotate(total=Sum("pk")).values("total"))
    return Coalesce(total, 0, output_field=BigIntegerField())


def _quoting_links() -> QuerySet[CitationLink]:
    return CitationLink.objects.filter(quoted__isnull=False)
