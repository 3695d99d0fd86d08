from django.db import models

from annotate.models import Project
from annotate.tasks.gist.models import Judgment


class Triage(models.Model):
    """What the model says of a whole judgment. Like its proposal, it stays once it is opened."""

    judgment = models.OneToOneField(
        Judgment, models.CASCADE, primary_key=True, related_name="triage"
    )
    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    # The item's `Queueing.blind_draw`, so that a query can tell whether it will fall blind.
    blind_draw = models.BigIntegerField()
    priority = models.FloatField()
    # A code for `explain_no_proposal`. Empty where there is a proposal.
    no_proposal = models.CharField(max_length=15, blank=True)
    # Further gists, each a list of spans.
    alternatives = models.JSONField(default=list)
    # The `quotations_stamp` of the quotations that the model was given. Null if it was not asked.
    quotations_stamp = models.BigIntegerField(null=True)

    class Meta:
        indexes = [models.Index(fields=["project", "blind_draw", "priority"], name="by_draw")]

    def __str__(self) -> str:
        return f"triage of judgment {self.pk}"
