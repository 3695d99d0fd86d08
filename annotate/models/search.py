from typing import Any

from django.db import models
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from annotate.models.judgments import Judgment


class SearchEntry(models.Model):
    """A judgment's text, or its gist, as it is searched. It can always be made again.

    A migration indexes `words` by pairs of characters, since Chinese has no spaces. On SQLite,
    a migration that alters this table must make its triggers again.
    """

    # Twice the judgment's key, and one more for its gist: the index gives judgments with no join.
    id = models.BigIntegerField(primary_key=True)
    judgment = models.ForeignKey(Judgment, models.CASCADE, related_name="+")
    words = models.TextField()

    def __str__(self) -> str:
        return f"search entry {self.pk}"


def bigrams(words: str) -> str:
    return " ".join(map(str.__add__, words, words[1:])) or words


@receiver(connection_created)
def _teach_sqlite(connection: Any, **_: Any) -> None:
    """Deleting an entry repeats what indexing it gave, so this function must never change."""
    if connection.vendor == "sqlite":
        connection.connection.create_function(
            "riyu_grams",
            1,
            lambda words: f"{bigrams(words)} {' '.join(sorted(set(words)))}",
            deterministic=True,
        )
