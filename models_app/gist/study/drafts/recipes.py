"""Named configurations of the generator of written drafts."""

from dataclasses import dataclass

from models_app.core.recipes import parse_recipe, require_within
from models_app.problems import Problem, gettext_noop


@dataclass(frozen=True)
class DraftRecipe:
    name: str
    summary: str = ""
    offered: bool = False
    # A hub id or a folder. It brings its own sizes and vocabulary; empty means from scratch.
    start: str = ""
    layers: int = 5
    width: int = 768
    heads: int = 12
    vocabulary: int = 8000
    dropout: float = 0.1
    # Half go to the extracted sentences, and half to the draft.
    positions: int = 512
    epochs: int = 40
    batch: int = 8
    learning_rate: float = 0.00015
    # Epochs without a lower loss on dev before training stops.
    patience: int = 5
    # Each token is drawn from this many of the likeliest; 1 always takes the likeliest.
    top_k: int = 8

    def __post_init__(self) -> None:
        require_within(
            self,
            layers=(1, 96),
            width=(4, 8192),
            heads=(1, 128),
            vocabulary=(8, 200_000),
            dropout=(0, 0.9),
            positions=(8, 8192),
            epochs=(1, 10_000),
            batch=(1, 4096),
            learning_rate=(0.0000001, 1),
            patience=(1, 10_000),
            top_k=(1, 1000),
        )
        if self.width % self.heads:
            raise Problem(gettext_noop("width must be a multiple of heads."))


DRAFT_RECIPES = {
    recipe.name: recipe
    for recipe in (
        DraftRecipe("draft", gettext_noop("The published GPT-2 generator. It needs a GPU.")),
        DraftRecipe(
            "draft-small",
            gettext_noop("A small GPT-2 generator that trains on a CPU in minutes."),
            layers=2,
            width=128,
            heads=4,
            epochs=18,
            batch=4,
            learning_rate=0.002,
        ),
    )
}


def is_draft_recipe(written: str) -> bool:
    return written.partition(",")[0].strip() in DRAFT_RECIPES


def draft_recipe_named(written: str) -> DraftRecipe:
    return parse_recipe(written, DRAFT_RECIPES)
