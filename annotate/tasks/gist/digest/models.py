from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from annotate.models import Project
from annotate.tasks.gist.digest.document import roc_month


class DigestIssue(models.Model):
    """One number of the digest: a title, a month, and gists in an order."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="digest_issues")
    title = models.CharField(max_length=100)
    # Its first day.
    month = models.DateField()
    created_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True)
    sent_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("digest_issue", args=[self.project_id, self.pk])

    @property
    def written_month(self) -> str:
        return roc_month(self.month)


class IssuePlace(models.Model):
    """A gist's place in an issue. It has one at most, so that it is never sent twice."""

    judgment = models.OneToOneField(
        "annotate.Judgment", models.CASCADE, primary_key=True, related_name="issue_place"
    )
    issue = models.ForeignKey(DigestIssue, models.CASCADE, related_name="places")
    position = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"place {self.position} in issue {self.issue_id}"
