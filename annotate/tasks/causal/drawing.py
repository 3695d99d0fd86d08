"""A set of pairs has a mix of connectives, and a reserve to replace those that are badly split."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import islice

from django.db.models import Count, QuerySet
from django.utils.translation import gettext_lazy as _

from annotate.actions.refusals import Refusal
from annotate.models import Document, Item, Project
from annotate.near_duplicates import Distinct
from annotate.tasks.base.drawing import DrawGroup, Drawing, DrawnItems, shuffled_items
from annotate.tasks.causal.models import ClausePair
from annotate.tasks.causal.set_aside_pairs import set_aside_pairs, untouched_pairs
from annotate.tasks.causal.settings import switch_connectives
from models_app.causal.likeness import likeness
from models_app.causal.mine import mine

DEFAULT_MIX = {"から": 50, "ので": 50, "ため": 100}
MOST_OF_A_CONNECTIVE = 500


class CausalDrawing(Drawing):
    groups = {
        family: DrawGroup(family, size, MOST_OF_A_CONNECTIVE)
        for family, size in DEFAULT_MIX.items()
    }
    source_note = _("Pairs in documents that nobody has seen and no model has trained on:")

    def choose_items(self, project: Project, sizes: dict[str, int], seed: int) -> DrawnItems:
        distinct = Distinct(width=2)
        pools = {family: _distinct_pairs(project, family, seed, distinct) for family in sizes}
        found = {family: list(islice(pools[family], wanted)) for family, wanted in sizes.items()}
        if any(len(found[family]) < wanted for family, wanted in sizes.items()):
            raise Refusal(_too_few_pairs(project, sizes, found))
        reserve = [
            item
            for family, wanted in sizes.items()
            for item in islice(pools[family], max(5, wanted // 4) if wanted else 0)
        ]
        return DrawnItems([item for items in found.values() for item in items], reserve)

    def count_available(self, project: Project) -> dict[str, int]:
        counts = dict(untouched_pairs(project).values_list("family").annotate(Count("pk")))
        return {family: counts.get(family, 0) for family in self.groups}

    def choose_substitute(self, faulty: Item, reserve: QuerySet[Item]) -> Item | None:
        """Of the same connective while there is one."""
        reserve = reserve.order_by("-answers", "pair__key")
        return reserve.filter(pair__family=faulty.pair.family).first() or reserve.first()

    def requeue_items(self, project: Project, items: QuerySet[Item]) -> None:
        switch_connectives(project, project.connectives)
        set_aside_pairs(project)


def _distinct_pairs(project: Project, family: str, seed: int, distinct: Distinct) -> Iterator[Item]:
    candidates = untouched_pairs(project).filter(family=family).values_list("pk", "key")
    repeats = cache(partial(_repeats_a_pair, project))
    for item in shuffled_items(candidates, seed, "pair"):
        pair: ClausePair = item.pair
        wording = pair.clauses.cause + pair.clauses.effect
        place = item.document_id, *pair.sentence
        if not repeats(item.document) and distinct.admit(wording, place):
            yield item


def _repeats_a_pair(project: Project, document: Document) -> bool:
    """A repeated pair is stored with the first document that had it, and may train from there."""
    text = document.text
    alike = {likeness(found.pair(text)) for found in mine(text, project.connectives)}
    if len(alike) < 2:
        return False
    # An older pair is stored with its untrimmed wording.
    alike |= {likeness(one.pair(text)) for one in mine(text, project.connectives, trimmed=False)}
    homes = project.pairs.filter(likeness__in=alike).values_list("item__document", flat=True)
    return set(homes) != {document.pk}


def _too_few_pairs(project: Project, mix: dict[str, int], found: dict[str, list[Item]]) -> str:
    mined = project.pairs.exclude(item__status=Item.Status.CHECK)
    counts = "; ".join(
        _("%(family)s: %(wanted)d wanted, %(found)d found, of %(mined)d mined")
        % {
            "family": family,
            "wanted": wanted,
            "found": len(found[family]),
            "mined": mined.filter(family=family).count(),
        }
        for family, wanted in mix.items()
    )
    return _(
        "The corpus has too few distinct pairs in documents that no model trained on and nobody "
        "has seen (%(counts)s). Import more text, or change the mix."
    ) % {"counts": counts}
