"""What `gist_train` does with a draft recipe."""

from collections.abc import Iterable
from pathlib import Path

from models_app.cards import Card
from models_app.gist.examples import Example
from models_app.progress import Progress, silent


def train_and_save(
    examples: Iterable[Example],
    dev: Iterable[Example],
    recipe_name: str,
    seed: int,
    out: Path,
    progress: Progress = silent,
    checkpoints: Path | None = None,
) -> Card:
    # Here, so that the command imports torch only for the recipes that need it.
    from models_app.gist.generate.model import DraftModel

    model = DraftModel.fit(
        examples, recipe=recipe_name, dev=dev, seed=seed, progress=progress, checkpoints=checkpoints
    )
    model.save(out)
    return model.card
