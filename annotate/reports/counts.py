"""How far a project has come."""

from django.db.models import Count

from annotate.blindness import answers_with_hidden_outcome
from annotate.models import Item, Membership


def status_counts(member: Membership) -> dict[str, int]:
    """Of ordinary items only: a count of disputes in a blind set would give answers away.

    So would an item's status while the member can change their answer: it counts as `to_compare`.
    """
    items = member.project.items.filter(evaluation=None)
    hidden = answers_with_hidden_outcome(member).filter(item__evaluation=None)
    shown = items.exclude(pk__in=hidden.values("item"))
    counts = dict.fromkeys(Item.Status.values, 0)
    counts |= dict(shown.values_list("status").annotate(Count("pk")))
    counts["to_compare"] = hidden.count()
    return counts | {"reviewable": sum(counts[name] for name in (*Item.VOTED, "to_compare"))}
