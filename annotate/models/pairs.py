from django.db import models

from annotate.models.items import Item
from annotate.models.projects import Project
from models_app.causal import pairs
from models_app.causal.layout import unwrap


class Pair(models.Model):
    """Two clauses of one sentence. The offsets are into the item's document."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="pair")
    project = models.ForeignKey(Project, models.CASCADE, related_name="pairs", db_index=False)
    key = models.CharField(max_length=64)
    family = models.CharField(max_length=10)
    sentence = models.JSONField()
    cause = models.JSONField()
    connective = models.JSONField()
    effect = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint("project", "key", name="one_copy_of_a_pair")]

    def __str__(self) -> str:
        return f"{self.clauses.cause} → {self.clauses.effect}"

    @property
    def clauses(self) -> pairs.Pair:
        return pairs.Pair(*map(self.wording, (self.cause, self.connective, self.effect)))

    def wording(self, span: list[int]) -> str:
        return unwrap(self.item.document.text[span[0] : span[1]])
