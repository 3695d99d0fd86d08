"""Events, the pairs that are filed under them, and the counts that answer questions."""

from typing import Any

from django.db import connection, models
from django.db.models.signals import post_migrate, pre_migrate
from django.dispatch import receiver

from annotate.models import Item, Project
from annotate.tasks.causal.database import triggers
from models_app.causal.events.event import LONGEST_NAME


class EventSubject(models.Model):
    """What events are about: 来客数, for both 来客数＋増加 and 来客数＋減少."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="subjects", db_index=False)
    name = models.CharField(max_length=LONGEST_NAME)

    class Meta:
        constraints = [models.UniqueConstraint("project", "name", name="one_subject_a_name")]

    def __str__(self) -> str:
        return self.name


class ClauseEvent(models.Model):
    """What several clauses say in different words."""

    project = models.ForeignKey(
        Project, models.CASCADE, related_name="clause_events", db_index=False
    )
    name = models.CharField(max_length=LONGEST_NAME)
    # The name that reading a clause gives, which still leads here after a renaming.
    read_as = models.CharField(max_length=LONGEST_NAME)
    subject = models.ForeignKey(EventSubject, models.CASCADE, null=True, related_name="events")
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="merged")

    class Meta:
        constraints = [
            models.UniqueConstraint("project", "name", name="one_event_a_name"),
            models.UniqueConstraint("project", "read_as", name="one_event_a_reading"),
        ]

    def __str__(self) -> str:
        return self.name


class EventSplit(models.Model):
    """An admin's rule: the clauses of an event that hold a word belong to another event."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="event_splits")
    event = models.ForeignKey(ClauseEvent, models.CASCADE, related_name="splits")
    word = models.TextField()
    target = models.ForeignKey(ClauseEvent, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.word} → {self.target}"


class SourceFile(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="source_files")
    name = models.TextField()

    def __str__(self) -> str:
        return self.name


def _key_of(table: type[models.Model], *, indexed: bool = False) -> Any:
    """`forget_unused_names` alone deletes what it names, and only once no pair does."""
    return models.ForeignKey(
        table, models.DO_NOTHING, null=True, related_name="+", db_index=indexed, db_constraint=False
    )


class FiledPair(models.Model):
    """A pair's place in the database. A clause that names no event has none."""

    class Standing(models.IntegerChoices):
        UNCOUNTED = triggers.UNCOUNTED
        PROPOSED = triggers.PROPOSED
        CONFIRMED = triggers.CONFIRMED

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="filed")
    project = models.ForeignKey(Project, models.CASCADE, related_name="filed_pairs")
    # The events as they were read, and as the admins' merges and splits leave them.
    cause_read = _key_of(ClauseEvent)
    effect_read = _key_of(ClauseEvent)
    cause_event = _key_of(ClauseEvent)
    effect_event = _key_of(ClauseEvent)
    cause_subject = _key_of(EventSubject)
    effect_subject = _key_of(EventSubject)
    source = _key_of(SourceFile)
    # From `dates.day_number`.
    day = models.PositiveIntegerField(default=0)
    # The last three digits of the pair's key, which decide whether it falls blind.
    key_ending = models.PositiveSmallIntegerField()
    # Only the triggers write it.
    standing = models.PositiveSmallIntegerField(choices=Standing, default=Standing.UNCOUNTED)

    class Meta:
        # Each holds all that counting within dates or a source file reads.
        indexes = [
            models.Index(
                fields=[f"{side}_{kind}", f"{other}_event", "standing", "day", "source"],
                name=f"filed_by_{side}_{kind}",
            )
            for side, other in (("cause", "effect"), ("effect", "cause"))
            for kind in ("event", "subject")
        ]

    def __str__(self) -> str:
        return f"filing of item {self.pk}"


class Tally(models.Model):
    """How many pairs have two values in two columns of `FiledPair`. Only the triggers write it."""

    # The place of the two columns in `triggers.TALLIED`.
    columns = models.PositiveSmallIntegerField()
    asked = models.BigIntegerField()
    answer = models.BigIntegerField()
    confirmed = models.IntegerField()
    total = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint("columns", "asked", "answer", name="one_tally")]
        indexes = [
            models.Index(
                fields=["columns", "asked", "-total", "-confirmed", "answer"], name="ranked_tallies"
            )
        ]

    def __str__(self) -> str:
        return f"{self.total} pairs"


@receiver(pre_migrate)
def _remove_triggers(sender: Any, **details: Any) -> None:
    """SQLite alters a table by making it anew, which a trigger that names it would prevent."""
    if sender.label == "annotate":
        triggers.remove_triggers()


@receiver(post_migrate)
def _install_triggers(sender: Any, **details: Any) -> None:
    if (
        sender.label == "annotate"
        and Tally._meta.db_table in connection.introspection.table_names()
    ):
        triggers.install_triggers()
