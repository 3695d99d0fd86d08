from typing import TYPE_CHECKING

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotate.tasks.base.registry import first_kind, kind_choices, task_of_kind
from annotate.tasks.base.task import Task
from models_app.models import Job, Lineage
from models_app.problems import gettext_noop

if TYPE_CHECKING:
    from annotate.models.decisions import ReviewQuerySet


# The recipe that leaves nothing to choose: quick updates, and a full training now and then.
AUTOMATIC = "auto"
AUTOMATIC_SUMMARY = gettext_noop(
    "A quick update follows every few labels, and a full training runs as labels accumulate."
)


def usual_connectives() -> list[str]:
    """The column's default. A migration names this function, so it stays here."""
    return ["から", "ので", "ため"]


class Role(models.TextChoices):
    ANNOTATOR = "annotator", _("Annotator")
    PRACTITIONER = "practitioner", _("Practitioner")
    ADMIN = "admin", _("Admin")


class Project(models.Model):
    class Meaning(models.TextChoices):
        STATED = "stated", _("The text presents the first clause as the cause or reason")
        COMMON_SENSE = "common_sense", _("By common sense, the first brings about the second")

    class QueueOrder(models.TextChoices):
        MIXED = "mixed", _("Mixed: a fair sample, with uncertain pairs in between")
        RANDOM = "random", _("Random: a fair sample of the text")
        UNCERTAIN = "uncertain", _("Most uncertain first, with variety: where the model needs help")
        CONFIDENT = "confident", _("Most confidently causal first: fills the database quickest")

    name = models.CharField(_("name"), max_length=100)
    kind = models.CharField(
        _("kind of work"), max_length=10, choices=kind_choices, default=first_kind
    )
    lineage = models.OneToOneField(Lineage, models.PROTECT, related_name="project")
    labels_required = models.PositiveSmallIntegerField(
        _("people who must label an item"),
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(20)],
        help_text=_("A label is confirmed once this many give it alike. Kappa needs two or more."),
    )
    retrain_after = models.PositiveIntegerField(
        _("retrain after this many newly confirmed labels"),
        default=10,
        validators=[MaxValueValidator(1_000_000)],
        help_text=_("With 0, labels start no training until you press “Retrain now”."),
    )
    blind_percent = models.PositiveSmallIntegerField(
        _("percent of items served without the proposal"),
        default=0,
        validators=[MaxValueValidator(100)],
        help_text=_("Lets the agreement page measure how far proposals pull people's answers."),
    )
    check_percent = models.PositiveSmallIntegerField(
        _("percent of check items in the queue"),
        default=0,
        validators=[MaxValueValidator(50)],
        help_text=_("Check items have known answers, and flag someone who approves everything."),
    )
    meaning = models.CharField(
        _("what “causal” means"),
        max_length=12,
        choices=Meaning,
        default=Meaning.STATED,
        help_text=_("Under common sense, cards show the two clauses without their sentence."),
    )
    guidelines = models.TextField(_("guidelines"), blank=True, max_length=50_000)

    # What a causal project mines, and how it queues.
    connectives = models.JSONField(default=usual_connectives)
    queue_order = models.CharField(
        _("order of the queue"), max_length=10, choices=QueueOrder, default=QueueOrder.MIXED
    )

    sign_off = models.BooleanField(
        _("an admin signs each gist before it goes into the digest"),
        default=False,
        help_text=_("The admin can mend the gist, or send it back to its author with a note."),
    )

    # How the project trains, and how a gist project proposes.
    recipe = models.CharField(_("recipe"), max_length=50, default=AUTOMATIC)
    recipe_changes = models.CharField(_("changes to the recipe"), max_length=500, blank=True)
    favour_recall = models.BooleanField(
        _("favour recall"),
        default=False,
        help_text=_("Proposes more sentences: striking one out is quicker than finding one."),
    )
    priority_first = models.BooleanField(
        _("queue first the judgments most likely to have a gist"), default=False
    )
    contested_first = models.BooleanField(
        _("queue first the judgments on which the ensemble disagrees"), default=False
    )
    # Empty while generated drafts are off.
    draft_recipe = models.CharField(_("generated drafts"), max_length=50, blank=True)
    draft_changes = models.CharField(_("changes to the generator"), max_length=500, blank=True)
    draft_lineage = models.OneToOneField(Lineage, models.PROTECT, null=True, related_name="+")

    is_demo = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("project", args=[self.pk])

    @property
    def task(self) -> Task:
        return task_of_kind(self.kind)

    @property
    def has_quick_updates(self) -> bool:
        return self.recipe == AUTOMATIC and self.task.has_quick_updates

    @property
    def written_draft_recipe(self) -> str:
        return ",".join(filter(None, [self.draft_recipe, self.draft_changes]))

    def lock(self) -> None:
        """Take turns with other writers until the transaction ends, and read the settings anew."""
        fresh = Project.objects.select_for_update(no_key=True).get(pk=self.pk)
        for field in self._meta.concrete_fields:
            setattr(self, field.attname, getattr(fresh, field.attname))


class NewLabel(models.Model):
    """A confirmed label that no finished training has read.

    It is a row, and not a comparison of times, so that no change of the clock can hide it.
    """

    item = models.OneToOneField("Item", models.CASCADE, primary_key=True, related_name="+")
    project = models.ForeignKey(Project, models.CASCADE, related_name="new_labels")
    # The last training to begin since it was confirmed. One that finishes deletes its rows.
    read_by = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"new label of item {self.pk}"


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(_("role"), max_length=12, choices=Role, default=Role.ANNOTATOR)

    class Meta:
        constraints = [models.UniqueConstraint("project", "user", name="one_role_a_project")]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def reviews(self) -> "ReviewQuerySet":
        return self.project.reviews.filter(user=self.user_id)

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN

    @property
    def may_import(self) -> bool:
        return self.role != Role.ANNOTATOR

    @property
    def may_reword(self) -> bool:
        return self.role != Role.ANNOTATOR

    def require_admin(self) -> None:
        if not self.is_admin:
            raise PermissionDenied(_("Only an admin of this project can do that."))
