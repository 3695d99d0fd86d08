from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from annotate.models.projects import Project, Role

# Ends the name of an account that stands for an annotator of another tool. No form allows it.
IMPORTED_USER_SUFFIX = " (imported)"
# The accounts that hold the demonstration's answers. No form allows these names either.
SAMPLE_USERNAMES = ("Sample A (model-written)", "Sample B (model-written)")
LINK_LIFETIME = timedelta(days=7)


class User(AbstractUser):
    """A site admin (`is_superuser`) can create projects. All else is decided per project."""

    def save(self, **options: Any) -> None:
        """A password link dies when the password changes, by whichever page or command."""
        changed = User.objects.filter(pk=self.pk).exclude(password=self.password)
        if "password" in (options.get("update_fields") or ["password"]):
            AccessLink.objects.filter(user__in=changed, used_at=None).delete()
        super().save(**options)


class AccessLink(models.Model):
    """A single-use link. Only the digest of its token is kept."""

    class Purpose(models.TextChoices):
        FIRST_ADMIN = "first_admin"
        JOIN = "join"
        RESET = "reset"

    token_digest = models.CharField(max_length=64, unique=True)
    purpose = models.CharField(max_length=12, choices=Purpose)
    project = models.ForeignKey(Project, models.CASCADE, null=True)
    role = models.CharField(max_length=12, choices=Role, blank=True)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    issued_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.purpose} link {self.pk}"

    @property
    def issued_at(self) -> datetime:
        return self.expires_at - LINK_LIFETIME


class Token(models.Model):
    """Lets a script act as its owner. Only its digest is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class Attempt(models.Model):
    """Counts towards a rate limit. In the database, so that it holds across servers."""

    key = models.CharField(max_length=32)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["key", "at"])]

    def __str__(self) -> str:
        return self.key
