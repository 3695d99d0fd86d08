"""Draws an evaluation set, and gives it to the people who will label it blind."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import islice

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from annotate.actions.evaluation.assign_labellers import assign_labellers
from annotate.actions.record_event import record_event
from annotate.actions.refusals import Refusal
from annotate.models import Document, EvaluationSet, Event, Item, Membership, Project
from annotate.models.evaluations import FEWEST_LABELLERS
from annotate.near_duplicates import Copies, Distinct
from annotate.stable_hash import stable_hash
from annotate.tasks.causal.models import ClausePair
from annotate.tasks.causal.set_aside_pairs import untouched_pairs
from annotate.tasks.gist.models import Judgment
from models_app.causal.likeness import likeness
from models_app.causal.mine import mine
from models_app.problems import gettext_noop

DEFAULT_MIX = {"から": 50, "ので": 50, "ため": 100}
DEFAULT_JUDGMENTS = 20
CHUNK = 200


@transaction.atomic
def draw_pairs(
    admin: Membership, labellers: list[Membership], mix: dict[str, int], seed: int
) -> EvaluationSet:
    evaluation = _begin(admin, labellers, seed, sum(mix.values()), mix)
    distinct = Distinct(width=2)
    found = {}
    pools = {family: _distinct_pairs(admin.project, family, seed, distinct) for family in mix}
    for family, wanted in mix.items():
        found[family] = list(islice(pools[family], wanted))
    if any(len(found[family]) < wanted for family, wanted in mix.items()):
        raise Refusal(_too_few_pairs(admin.project, mix, found))
    reserve = [
        item
        for family, wanted in mix.items()
        for item in islice(pools[family], max(5, wanted // 4) if wanted else 0)
    ]
    _fill(evaluation, [item for items in found.values() for item in items], reserve)
    return evaluation


@transaction.atomic
def draw_judgments(
    admin: Membership, labellers: list[Membership], size: int, seed: int
) -> EvaluationSet:
    evaluation = _begin(admin, labellers, seed, size, {})
    items = list(islice(_distinct_judgments(admin.project, seed), size))
    if len(items) < size:
        raise Refusal(
            _(
                "Too few judgments are distinct, unopened and unknown to every model: %(found)d "
                "of the %(wanted)d wanted. Import more, or draw fewer."
            )
            % {"wanted": size, "found": len(items)}
        )
    _fill(evaluation, items, [])
    Judgment.objects.filter(item__evaluation=evaluation).update(scores=[], draft="", disagreement=0)
    return evaluation


def _begin(
    admin: Membership, labellers: list[Membership], seed: int, size: int, mix: dict[str, int]
) -> EvaluationSet:
    admin.require_admin()
    admin.project.lock()
    if len(labellers) < FEWEST_LABELLERS:
        raise Refusal(_("Choose two or more people to label the set."))
    if not size:
        raise Refusal(_("A set needs at least one item."))
    sets = admin.project.evaluations
    evaluation = sets.create(
        number=sets.aggregate(last=Max("number", default=0))["last"] + 1,
        seed=seed,
        size=size,
        mix=mix,
        labels_required=len(labellers),
        drawn_by=admin.user,
    )
    evaluation.labellers.set(member.user for member in labellers)
    template = gettext_noop("Drew evaluation set %(number)d, of %(count)d items, for %(names)s.")
    names = ", ".join(map(str, labellers))
    record_event(
        Event.Category.EVALUATION,
        admin,
        template,
        number=evaluation.number,
        count=size,
        names=names,
    )
    return evaluation


def _fill(evaluation: EvaluationSet, items: list[Item], reserve: list[Item]) -> None:
    def among(chosen: list[Item]) -> QuerySet[Item]:
        return Item.objects.filter(pk__in=[item.pk for item in chosen])

    # The other pairs of these documents leave the queue, so that no label on them can train.
    documents = {item.document_id for item in items + reserve}
    Item.objects.filter(document__in=documents).update(status=Item.Status.SET_ASIDE)
    among(items + reserve).update(evaluation=evaluation, proposed_by=None, probability=None)
    among(items).update(status=Item.Status.OPEN)
    assign_labellers(evaluation, list(among(items)))


def _shuffled(keyed: Iterable[tuple[int, str]], seed: int, *related: str) -> Iterator[Item]:
    """By content and seed, so the same texts give the same set in any database."""
    ids = [pk for pk, key in sorted(keyed, key=lambda row: stable_hash(seed, row[1]))]
    for start in range(0, len(ids), CHUNK):
        chunk = ids[start : start + CHUNK]
        items = Item.objects.select_related("document", *related).in_bulk(chunk)
        yield from (items[pk] for pk in chunk)


def _distinct_pairs(project: Project, family: str, seed: int, distinct: Distinct) -> Iterator[Item]:
    candidates = untouched_pairs(project).filter(family=family).values_list("pk", "key")
    repeats = cache(partial(_repeats_a_pair, project))
    for item in _shuffled(candidates, seed, "pair"):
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
    homes = project.pairs.filter(likeness__in=alike).values_list("item__document", flat=True)
    return set(homes) != {document.pk}


def _distinct_judgments(project: Project, seed: int) -> Iterator[Item]:
    trained_on = {
        digest
        for version in project.lineage.versions.filter(pruned=False)
        for digest in version.card.documents
    }
    unopened = Judgment.objects.filter(
        item__project=project,
        item__status=Item.Status.OPEN,
        item__opened=False,
        item__evaluation=None,
        revises=None,
    )
    candidates = unopened.values_list("pk", "wording_digest")
    distinct = Distinct(width=5)
    copies = Copies(project.documents.values_list("pk", "text").iterator(CHUNK))
    for item in _shuffled([row for row in candidates if row[1] not in trained_on], seed):
        text, key = item.document.text, item.document_id
        # A copy would stay in the queue, to be shown with a proposal and to train.
        if copies.of(text) <= {key} and distinct.admit(text, key):
            yield item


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
