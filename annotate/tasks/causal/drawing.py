"""A set of pairs has a mix of connectives, and a reserve to replace those that are badly split."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice

from django.db.models import Count, QuerySet
from django.utils.translation import gettext_lazy as _

from annotate.models import Document, Item, Project
from annotate.near_duplicates import Distinct
from annotate.tasks.base.drawing import DrawGroup, Drawing, DrawnItems, TooFewItems, shuffled_items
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
        repeats = cache(partial(_repeats_a_pair, project))
        draw = partial(_draw, project, seed, repeats)
        found, pools = draw(sizes)
        if any(len(found[family]) < wanted for family, wanted in sizes.items()):
            message = _too_few_pairs(project, sizes, found)
            if nearest := _nearest_mix(sizes, lambda mix: draw(mix)[0]):
                mix = ", ".join(f"{family} {size}" for family, size in nearest.items())
                message += " " + _("The nearest mix that it can fill is %(mix)s.") % {"mix": mix}
            raise TooFewItems(message, nearest)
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


def _draw(
    project: Project, seed: int, repeats: Callable[[Document], bool], sizes: dict[str, int]
) -> tuple[dict[str, list[Item]], dict[str, Iterator[Item]]]:
    """As many of each connective as there are, and the rest of each pool."""
    distinct = Distinct(width=2)
    pools = {name: _distinct_pairs(project, name, seed, distinct, repeats) for name in sizes}
    return {name: list(islice(pools[name], size)) for name, size in sizes.items()}, pools


def _nearest_mix(
    wanted: dict[str, int], draw: Callable[[dict[str, int]], dict[str, list[Item]]]
) -> dict[str, int]:
    """The other connectives make up a shortage, in proportion. Empty if there is no pair at all.

    Each mix is tried, since one more pair of one connective can rule out a pair of another.
    """
    most = {name: MOST_OF_A_CONNECTIVE if size else 0 for name, size in wanted.items()}
    mix = dict(wanted)
    while short := {name: len(got) for name, got in draw(mix).items() if len(got) < mix[name]}:
        most |= short
        mix |= short
        for _pair in range(sum(wanted.values()) - sum(mix.values())):
            if spare := [name for name in mix if mix[name] < most[name]]:
                mix[min(spare, key=lambda name: mix[name] / wanted[name])] += 1
    return mix if any(mix.values()) else {}


def _distinct_pairs(
    project: Project,
    family: str,
    seed: int,
    distinct: Distinct,
    repeats: Callable[[Document], bool],
) -> Iterator[Item]:
    candidates = untouched_pairs(project).filter(family=family).values_list("pk", "key")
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
