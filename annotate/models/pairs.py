from dataclasses import asdict
from typing import Self

from django.db import models

from annotate.models.items import Item
from annotate.models.projects import Project
from models_app.causal import pairs
from models_app.causal.layout import unwrap
from models_app.causal.likeness import likeness
from models_app.causal.mine import FoundPair
from models_app.causal.searching import searchable


class Pair(models.Model):
    """Two clauses of one sentence, or of two in a row. The offsets are into the item's document."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="pair")
    project = models.ForeignKey(Project, models.CASCADE, related_name="pairs", db_index=False)
    key = models.CharField(max_length=64)
    # Shared by near-duplicates, of which a project keeps the first.
    likeness = models.CharField(max_length=32, default="")
    family = models.CharField(max_length=10)
    sentence = models.JSONField()
    cause = models.JSONField()
    connective = models.JSONField()
    effect = models.JSONField()
    # For the search of the causality database.
    cause_words = models.TextField(default="")
    effect_words = models.TextField(default="")
    recut_from = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("project", "key", name="one_copy_of_a_pair")]
        indexes = [models.Index(fields=["project", "likeness"])]

    def __str__(self) -> str:
        return f"{self.clauses.cause} → {self.clauses.effect}"

    @classmethod
    def at(cls, item: Item, found: FoundPair) -> Self:
        """Not yet saved."""
        clauses = found.pair(item.document.text)
        return cls(
            item=item,
            project=item.project,
            key=clauses.key,
            likeness=likeness(clauses),
            family=clauses.family,
            cause_words=searchable(clauses.cause),
            effect_words=searchable(clauses.effect),
            **asdict(found),
        )

    @property
    def before(self) -> str:
        return self.wording([self.sentence[0], self.connective[0]])

    @property
    def after(self) -> str:
        return self.wording([self.connective[1], self.sentence[1]])

    @property
    def clauses(self) -> pairs.Pair:
        return pairs.Pair(*map(self.wording, (self.cause, self.connective, self.effect)))

    def wording(self, span: list[int]) -> str:
        return unwrap(self.item.document.text[span[0] : span[1]])
