"""Mined pairs as plain rows, for a worker process to send back."""

from collections.abc import Collection, Sequence

from models_app.causal.layout import unwrap
from models_app.causal.mine import mine


def mined_rows(
    connectives: Collection[str], documents: Sequence[tuple[str | int, str]]
) -> list[dict[str, str | int]]:
    """`documents` has the key and the text of each."""
    return [
        {
            "id": f"{key}/{number}",
            "source": key,
            "sentence": unwrap(text[slice(*found.sentence)]),
            **vars(found.pair(text)),
        }
        for key, text in documents
        for number, found in enumerate(mine(text, connectives), 1)
    ]
