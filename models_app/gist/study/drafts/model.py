"""The model that writes drafts: fit, predict, save and load."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import Self

import torch

from models_app.core.cards import Card, read_card_as
from models_app.core.model_files import damaged_file
from models_app.core.protocol import Model
from models_app.core.recipes import settings_of
from models_app.digests import exact_digest, fingerprint, wording_digest
from models_app.gist.evaluation.measures import rouge
from models_app.gist.examples import Example
from models_app.gist.reflow import gist_text
from models_app.gist.study.drafts.decoding import continuations
from models_app.gist.study.drafts.network import DraftNetwork
from models_app.gist.study.drafts.recipes import DraftRecipe, draft_recipe_named
from models_app.gist.study.drafts.training import TokenPair, train_generator
from models_app.neural.devices import choose_device
from models_app.neural.memory import move_to_device
from models_app.neural.pretrained import identity
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress, part, silent

KIND = "draft"


@dataclass(frozen=True, kw_only=True)
class DraftCard(Card):
    kind: str = KIND
    judgments: int
    parameters: int
    # The loss per token after each epoch.
    losses: list[float]
    # "dev", if the scores come from development judgments, and how many there were.
    measured_by: str | None
    measured_on: int
    seconds: float


@dataclass(frozen=True, eq=False)
class DraftModel(Model[str, str]):
    card: DraftCard
    network: DraftNetwork
    top_k: int

    @classmethod
    def fit(
        cls,
        examples: Iterable[Example],
        *,
        recipe: DraftRecipe | str = "draft-small",
        dev: Iterable[Example] = (),
        seed: int = 0,
        progress: Progress = silent,
        checkpoints: Path | None = None,
    ) -> Self:
        """Learn to write each example's `gist` from the text of its spans.

        `dev` never trains: it picks the epoch that is kept, and gives the card's scores.
        """
        began = perf_counter()
        settings = draft_recipe_named(recipe) if isinstance(recipe, str) else recipe
        held_out = _read(dev)
        taught = {key: texts for key, texts in _read(examples).items() if key not in held_out}
        data, checks = list(taught.values()), list(held_out.values())
        if not data:
            raise Problem(
                gettext_noop(
                    "There is too little to learn from. A generator needs judgments with a "
                    "written gist, outside the development set."
                )
            )
        run = exact_digest(repr((settings, identity(settings.start or "-"), seed, data, checks)))
        checkpoint = checkpoints / f"draft-{run}.safetensors" if checkpoints else None
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            if settings.start:
                network = DraftNetwork.read(settings.start, settings.positions)
            else:
                network = DraftNetwork.new(settings, (text for texts in data for text in texts))
            pairs, dev_pairs = _encode(network, data), _encode(network, checks)
            report = part(progress, 0, 0.95)
            losses = train_generator(network, pairs, dev_pairs, settings, seed, report, checkpoint)
        scores = {}
        if checks:
            extracts, gists = zip(*checks, strict=True)
            drafts = _write(network, extracts, settings.top_k, seed, part(progress, 0.95, 1))
            scores = rouge(drafts, gists)
        card = DraftCard(
            recipe=settings.name,
            seed=seed,
            fingerprint=fingerprint(map(repr, data)),
            scores=scores,
            settings=settings_of(settings),
            documents=sorted(taught),
            judgments=len(data),
            parameters=network.gpt.num_parameters(),
            losses=[round(loss, 4) for loss in losses],
            measured_by="dev" if checks else None,
            measured_on=len(checks),
            seconds=round(perf_counter() - began, 1),
        )
        progress(1.0)
        return cls(card, network, settings.top_k)

    def predict(self, extracts: Sequence[str], progress: Progress = silent) -> list[str]:
        """A draft for each extract, the same every time. An empty extract gets an empty one."""
        return _write(self.network, extracts, self.top_k, self.card.seed, progress)

    def as_read(self, extract: str) -> str:
        """The part of an extract that fits the model's input."""
        return self.network.decode(self.network.prompt(extract))

    def _write_weights(self, folder: Path) -> None:
        self.network.write(folder)

    @classmethod
    def load(cls, folder: Path) -> Self:
        card, device = read_card_as(DraftCard, folder, KIND), choose_device()
        try:
            settings = DraftRecipe(card.recipe, **card.settings)
            network = DraftNetwork.read(str(folder.resolve()), settings.positions)
        except (Problem, LookupError, TypeError, RuntimeError) as error:
            raise damaged_file(folder) from error
        move_to_device(network.gpt, device)
        return cls(card, network, settings.top_k)


def _read(examples: Iterable[Example]) -> dict[str, tuple[str, str]]:
    """Extract and gist, by digest and in its order, so that the order given changes nothing."""
    by_digest = {
        wording_digest(example.text): (gist_text(example.text, example.spans), example.gist)
        for example in examples
        if example.spans and example.gist.strip()
    }
    return dict(sorted(by_digest.items()))


def _encode(network: DraftNetwork, data: Sequence[tuple[str, str]]) -> list[TokenPair]:
    return [(network.prompt(extract), network.answer(gist)) for extract, gist in data]


def _write(
    network: DraftNetwork, extracts: Sequence[str], top_k: int, seed: int, progress: Progress
) -> list[str]:
    prompts = [network.prompt(extract) for extract in extracts if extract.strip()]
    answers = iter(continuations(network, prompts, top_k, seed, progress))
    return [network.decode(next(answers)) if extract.strip() else "" for extract in extracts]
