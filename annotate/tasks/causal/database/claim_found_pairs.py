"""Puts pairs that a person found in the database at the front of their own queue."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotate.actions.queue.claim_items import assign_review, claim_end, claimable_items
from annotate.actions.refusals import Refusal
from annotate.models import Item, Membership
from annotate.tasks.causal.models import ClausePair

# As many as can be labelled before their claims run out.
AT_ONCE = 20


@transaction.atomic
def claim_found_pairs(member: Membership, pairs: QuerySet[ClausePair]) -> int:
    """They do not come up by chance, so they stay out of the comparison with blind pairs."""
    project = member.project
    project.lock()
    found = pairs.filter(item__status=Item.Status.OPEN).order_by().values("pk")
    terms = {"held_until": claim_end(project), "requested_at": timezone.now()}
    held = member.reviews.holding().filter(item__in=found).values_list("pk", flat=True)
    count = member.reviews.filter(pk__in=list(held[:AT_ONCE])).update(**terms)
    for item in claimable_items(project, member.user).filter(pk__in=found)[: AT_ONCE - count]:
        project.items.filter(pk=item.pk, opened=False).update(picked=True)
        assign_review(item, member.user, **terms)
        count += 1
    if not count:
        raise Refusal(_("None of these pairs is waiting for a label from you."))
    return count
