from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotate.models import Decision, Item


class SignOffStepQuerySet(models.QuerySet["SignOffStep"]):
    def standing(self) -> "SignOffStepQuerySet":
        """Each item's last step, unless somebody has decided on the item since."""
        steps = SignOffStep.objects.filter(item=OuterRef("item"), pk__gt=OuterRef("pk"))
        decisions = Decision.objects.filter(item=OuterRef("item"), pk__gt=OuterRef("decision"))
        return self.filter(~Exists(steps), ~Exists(decisions.exclude(action=Decision.Action.SKIP)))


class SignOffStep(models.Model):
    """A turn in the signing of one gist. Only ever appended."""

    class Action(models.TextChoices):
        SIGN = "sign", _("Signed")
        SEND_BACK = "send_back", _("Sent back")
        REVISE = "revise", _("Revised")
        WITHDRAW = "withdraw", _("Signature withdrawn")

    item = models.ForeignKey(Item, models.CASCADE, related_name="sign_off_steps")
    # The item's last decision at the time, so that a signature covers no later wording.
    decision = models.ForeignKey(Decision, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    action = models.CharField(max_length=9, choices=Action)
    # Whether `decision` is a change that the senior made with this step.
    mended = models.BooleanField(default=False)
    # To whom it was sent back, and why.
    junior = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    note = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    objects = SignOffStepQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.action} on item {self.item_id}"
