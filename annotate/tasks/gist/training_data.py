"""What a gist model may learn from. Evaluation items are never in it."""

from dataclasses import replace

from django.db.models import QuerySet

from annotate.models import Item, Project
from annotate.tasks.gist.models import Judgment
from models_app.gist.examples import Example
from models_app.gist.reflow import gist_text


def trainable_items(project: Project) -> QuerySet[Item]:
    """Official and confirmed gists; of a disputed one, the sentences that are confirmed."""
    statuses = [Item.Status.CONFIRMED, Item.Status.OFFICIAL, Item.Status.DISPUTED]
    return project.items.filter(evaluation=None, status__in=statuses)


def gist_examples(project: Project) -> list[Example]:
    items = trainable_items(project).select_related("document", "judgment").order_by("pk")
    slim = items.defer("judgment__scores", "judgment__sentences")
    return [example_of(item.judgment) for item in slim.iterator(200)]


def draft_examples(project: Project) -> list[Example]:
    """Each confirmed gist with its final wording: the court's, a practitioner's, or its own."""
    examples = []
    for judgment in confirmed_judgments(project):
        example, edited = example_of(judgment), judgment.final_wording
        wording = example.gist or (edited and edited.wording)
        if example.spans:
            examples.append(
                replace(example, gist=wording or gist_text(example.text, example.spans))
            )
    return examples


def confirmed_judgments(project: Project) -> QuerySet[Judgment]:
    # Copies and revisions of evaluation items are set aside at import, so they have none of these.
    statuses = [Item.Status.CONFIRMED, Item.Status.OFFICIAL]
    usable = Judgment.objects.filter(
        item__project=project, item__evaluation=None, item__status__in=statuses
    )
    return usable.select_related("item__document").order_by("pk")


def example_of(judgment: Judgment) -> Example:
    return Example(
        judgment.text,
        [(start, end) for start, end in judgment.spans],
        [(start, end) for start, end in judgment.unsettled],
        judgment.category,
        # Some recipes label by this wording, which must not override what people approved.
        gist=judgment.official_gist if judgment.item.status == Item.Status.OFFICIAL else "",
    )
