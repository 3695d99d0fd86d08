"""What the device benchmark trains and scores: every recipe that has a net or an encoder.

Widths, layers, windows, members and batches are the recipe's own. Only epochs and data are cut.
Dropout is off unless it is asked for, since each device draws other random numbers for it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import torch

from benchmarks.device_stand_ins import make_documents, make_judgments, make_pairs, write_encoder
from models_app.causal import recipes as causal_recipes
from models_app.causal.model import CausalModel
from models_app.gist import recipes as gist_recipes
from models_app.gist.model import GistModel
from models_app.gist.study.drafts.model import DraftModel
from models_app.gist.study.drafts.recipes import DRAFT_RECIPES
from models_app.gist.study.needs_gensim import lacks_gensim
from models_app.gist.study.settings import CLASSICAL, PublishedRecipe


@dataclass(frozen=True)
class Trial:
    recipe: str
    # Multiplies the amount of data.
    size: int
    encoders: Path
    # Settings that replace the trial's own, such as ",batch=64".
    changes: str = ""

    task = ""

    @property
    def name(self) -> str:
        return f"{self.task}:{self.recipe}"

    def write_recipe(self) -> str:
        """The recipe as `fit` takes it. Any encoder that it needs is written first."""
        raise NotImplementedError

    def train(self, **options: Any) -> Any:
        raise NotImplementedError

    def load(self, folder: Path) -> Any:
        raise NotImplementedError

    def score(self, model: Any) -> np.ndarray:
        """Probabilities, on text that did not train."""
        raise NotImplementedError


class GistTrial(Trial):
    task = "gist"

    def write_recipe(self) -> str:
        recipe, written = gist_recipes.RECIPES[self.recipe], f"{self.recipe},epochs=2,dropout=0"
        if isinstance(recipe, PublishedRecipe):
            if recipe.representation == "transformer":
                written += f",encoder={write_encoder(recipe.encoder, self.encoders)}"
            if recipe.words == "ckip":
                written += f",segmenter={write_encoder(recipe.segmenter, self.encoders)}"
        return written + self.changes

    def train(self, **options: Any) -> GistModel:
        data, dev = make_judgments(8 * self.size, 1), make_judgments(2, 2)
        return GistModel.fit(data, dev=dev, recipe=self.write_recipe(), **options)

    def load(self, folder: Path) -> GistModel:
        return GistModel.load(folder)

    def score(self, model: GistModel) -> np.ndarray:
        texts = [one.text for one in make_judgments(2 * self.size, 3)]
        return np.concatenate([one.scores for one in model.predict(texts)])


class DraftTrial(Trial):
    task = "gist"

    def write_recipe(self) -> str:
        return f"{self.recipe},epochs=2,dropout=0{self.changes}"

    def train(self, **options: Any) -> DraftModel:
        data = make_judgments(32 * self.size, 1)
        return DraftModel.fit(data, recipe=self.write_recipe(), **options)

    def load(self, folder: Path) -> DraftModel:
        return DraftModel.load(folder)

    @torch.no_grad()
    def score(self, model: DraftModel) -> np.ndarray:
        """Of the gists' own tokens. Drafts are sampled, so two part ways at the least rounding."""
        gists, network = [one.gist for one in make_judgments(2 * self.size, 3)], model.network
        model.predict(gists)
        found = []
        for gist in gists:
            prompt, answer = network.prompt(gist), network.answer(gist)
            tokens = torch.tensor([prompt + answer[:-1]], device=network.gpt.device)
            chances = network.gpt(tokens).logits[0, -len(answer) :].softmax(1).cpu().numpy()
            found.append(chances[range(len(answer)), answer])
        return np.concatenate(found)


class CausalTrial(Trial):
    task = "causal"

    def write_recipe(self) -> str:
        encoder = write_encoder(causal_recipes.RECIPES[self.recipe].encoder, self.encoders)
        return f"{self.recipe},rounds=0,epochs=2,encoder={encoder}{self.changes}"

    def train(self, **options: Any) -> CausalModel:
        documents = make_documents(200 * self.size, 1)
        return CausalModel.fit(documents, recipe=self.write_recipe(), **options)

    def load(self, folder: Path) -> CausalModel:
        return CausalModel.load(folder)

    def score(self, model: CausalModel) -> np.ndarray:
        return np.array(model.predict(make_pairs(50 * self.size, 3)))


def list_trials(size: int, encoders: Path) -> Iterator[Trial]:
    """Recipes that need CKIP or gensim are among them only where those are installed."""
    for name, recipe in gist_recipes.RECIPES.items():
        if isinstance(recipe, PublishedRecipe):
            runs = recipe.words != "ckip" or find_spec("ckip_transformers")
            if runs and not lacks_gensim(recipe) and recipe.classifier not in CLASSICAL:
                yield GistTrial(name, size, encoders)
        elif hasattr(recipe, "nets"):
            yield GistTrial(name, size, encoders)
    for name in DRAFT_RECIPES:
        yield DraftTrial(name, size, encoders)
    for name, settings in causal_recipes.RECIPES.items():
        if settings.neural != "none":
            yield CausalTrial(name, size, encoders)
