"""A project's labels as entries to export, a batch at a time."""

from collections.abc import Iterator

from django.db.models import Count, F, Prefetch, Q, QuerySet

from annotate.blindness import finalise_answers, items_not_awaiting
from annotate.formats.answers import FileAnswer
from annotate.formats.exported_sets import FIELDS, ExportedSet
from annotate.formats.exports.entries import ExportEntry, Origin
from annotate.formats.marks import Mark
from annotate.models import Item, Membership, Project, Review, User
from annotate.models.people import IMPORTED_USER_SUFFIX
from models_app.progress import Progress


def exported_items(admin: Membership, *, everyone: bool) -> QuerySet[Item]:
    items = items_not_awaiting(admin)
    if everyone:
        return items.filter(status__in=Item.VOTED, answers__gt=0)
    return items.filter(status__in=[Item.Status.CONFIRMED, Item.Status.OFFICIAL])


def export_entries(
    admin: Membership, progress: Progress, *, everyone: bool
) -> Iterator[ExportEntry]:
    project, names = admin.project, _names(admin)
    exporting = project.task.exporting
    wanted = exported_items(admin, everyone=everyone)
    # Sets come last and in order, so that an empty project numbers them alike.
    order = F("evaluation__number").asc(nulls_first=True), "pk"
    keys, size = list(wanted.order_by(*order).values_list("pk", flat=True)), exporting.batch_size
    sets = _exported_sets(project)
    answers = Review.objects.answered().select_related("decision", "user").order_by("decision")
    related = "document", "settlement", *exporting.related
    for start in range(0, len(keys), size):
        progress(start / len(keys))
        batch = Item.objects.filter(pk__in=keys[start : start + size]).select_related(*related)
        items = list(batch.order_by(*order).prefetch_related(Prefetch("reviews", answers, "given")))
        finalise_answers(admin, list(items))
        for item in items:
            item.project = project
            given = [_given(item, one, names) for one in item.given]
            about = exporting.item_fields(item, everyone=everyone)
            about |= zip(FIELDS, sets.get(item.evaluation_id, ExportedSet(0)), strict=True)
            # It may have been reopened since the list was made.
            if given if everyone else item.label:
                labels = given if everyone else [exporting.confirmed_answer(item)]
                yield ExportEntry(about, labels, _origins(item, item.given, everyone=everyone))


def _exported_sets(project: Project) -> dict[int | None, ExportedSet]:
    sets = project.evaluations.annotate(
        voted=Count("items", filter=Q(items__status__in=Item.VOTED)),
        present=Count("items", filter=~Q(items__status=Item.Status.SET_ASIDE)),
    )
    return {
        # An imported set may lack some of its items.
        one.pk: ExportedSet(
            one.number,
            one.voted + (max(0, one.size - one.present) if one.imported_by_id else 0),
            one.labels_required,
        )
        for one in sets
    }


def _origins(item: Item, reviews: list[Review], *, everyone: bool) -> list[Origin]:
    if item.status == Item.Status.OFFICIAL:
        return [Origin.OFFICIAL]
    origins = [_origin(item, one) for one in reviews]
    # Imports by the first release are not marked. They leave `labelled_elsewhere`.
    ruling = None if everyone else item.settlement
    if ruling and (ruling.imported_by_id or (item.labelled_elsewhere and not item.answers)):
        origins.append(Origin.IMPORTED_LABEL)
    return origins


def _origin(item: Item, review: Review) -> Origin:
    assert review.decision
    if review.decision.proposed_by_id:
        return Origin.ASSISTED
    is_unmarked = item.labelled_elsewhere and (
        not item.blind or review.user.username.endswith(IMPORTED_USER_SUFFIX)
    )
    return Origin.IMPORTED if review.decision.imported_by_id or is_unmarked else Origin.BLIND


def _names(admin: Membership) -> dict[int, str]:
    """Someone from another tool goes by their own name, unless a person here has it too."""
    people = User.objects.filter(pk__in=admin.project.reviews.answered().values("user"))
    names = dict(people.values_list("pk", "username"))
    taken = set(names.values())
    bare = {key: name.removesuffix(IMPORTED_USER_SUFFIX) for key, name in names.items()}
    return {key: names[key] if name in taken else name for key, name in bare.items()}


def _given(item: Item, review: Review, names: dict[int, str]) -> FileAnswer:
    decision = review.decision
    assert decision
    mark = Mark(
        names.get(review.user_id) or review.user.username,
        wording=decision.wording,
        comment=decision.comment,
        unsure=decision.unsure,
        seconds=review.seconds,
    )
    return item.project.task.exporting.given_answer(item, review, mark)
