"""Works out how far two people's gists overlap, as either of them answers."""

from collections import Counter

from django.core.cache import cache
from django.db.models import Q

from annotate.models import Comparison, Document, Item, Review, User
from annotate.tasks.gist.models import Judgment
from models_app.digests import fingerprint
from models_app.spans import Span


def renew_comparisons(review: Review) -> None:
    item = review.item
    item.comparisons.filter(Q(first=review.user_id) | Q(second=review.user_id)).delete()
    if review.is_answered:
        for other in item.reviews.answered().exclude(pk=review.pk):
            _compare_gists(item.judgment, *sorted([review, other], key=lambda one: one.user_id))


def prepare_comparisons(item: Item, user: User, spans: list[Span]) -> None:
    """Two very long gists take seconds to compare, so call this before taking the write lock."""
    if item.answers:
        for other in item.reviews.answered().exclude(user=user).select_related("decision"):
            measure_overlap(item.document, spans, other.spans)


def _compare_gists(judgment: Judgment, first: Review, second: Review) -> None:
    table = Counter(zip(judgment.marks(first.spans), judgment.marks(second.spans), strict=True))
    Comparison.objects.create(
        item=judgment.item,
        first_id=first.user_id,
        second_id=second.user_id,
        both=table[True, True],
        only_first=table[True, False],
        only_second=table[False, True],
        neither=table[False, False],
        **measure_overlap(judgment.item.document, first.spans, second.spans),
    )


def measure_overlap(document: Document, *gists: list[Span]) -> dict[str, float]:
    """Each measure is the same whichever gist comes first."""
    from annotate.agreement.overlap import rouge, span_f1

    key = "overlap:" + fingerprint([document.digest, *map(str, gists)])
    if (measures := cache.get(key)) is None:
        text = document.text
        wording = rouge(*("".join(text[start:end] for start, end in one) for one in gists))
        wording["rouge_l"] = wording.pop("rougeL")
        cache.set(key, measures := wording | {"span_f1": span_f1(text, *gists)})
    return measures
