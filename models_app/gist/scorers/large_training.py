"""Trains on any number of judgments in bounded memory.

The recipe is fitted to a sample. The other judgments are then read a few at a time, and teach a
correction on top of it.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from models_app.digests import fingerprint, wording_digest
from models_app.gist.examples import Example
from models_app.gist.model import GistModel
from models_app.gist.recipes import AnyRecipe
from models_app.gist.updater import GistUpdater, labelled_sentences
from models_app.progress import Progress, part, silent
from models_app.updates.updater import UpdateState

MOST_FITTED = 2500
# Fitting a recipe to a judgment takes about so many times as long as absorbing it.
_FITTING_COST = 4
_ABSORBED_AT_ONCE = 100


def split_for_fitting(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """An even sample, and the rest. Both keep the order of the examples."""
    count = len(examples)
    sampled = {at * count // MOST_FITTED for at in range(MOST_FITTED)}
    rest = [one for at, one in enumerate(examples) if at not in sampled]
    return [one for at, one in enumerate(examples) if at in sampled], rest


def fit_in_bounded_memory(
    examples: Sequence[Example],
    *,
    recipe: AnyRecipe | str,
    dev: Sequence[Example] = (),
    base: GistModel | None = None,
    seed: int = 0,
    progress: Progress = silent,
    checkpoints: Path | None = None,
) -> GistModel:
    """The same as `GistModel.fit` for up to `MOST_FITTED` examples."""
    sample, rest = split_for_fitting(examples)
    middle = 1 - len(rest) / max(len(rest) + _FITTING_COST * len(sample), 1)
    model = GistModel.fit(
        sample,
        recipe=recipe,
        dev=dev,
        base=base,
        seed=seed,
        progress=part(progress, 0, middle),
        checkpoints=checkpoints,
    )
    if not rest:
        return model
    known = {*model.card.documents, *(wording_digest(one.text) for one in dev)}
    unknown = {digest: one for one in rest if (digest := wording_digest(one.text)) not in known}
    return _absorb(model, unknown, part(progress, middle, 1))


def _absorb(model: GistModel, examples: dict[str, Example], progress: Progress) -> GistModel:
    updater, state, names = GistUpdater(), UpdateState(), list(examples)
    categories = set(model.card.categories)
    for start in range(0, len(names), _ABSORBED_AT_ONCE):
        progress(start / len(names))
        some = names[start : start + _ABSORBED_AT_ONCE]
        found = updater.features(model, [examples[name].text for name in some])
        both = zip(some, found, strict=True)
        labelled = [labelled_sentences(name, one, examples[name]) for name, one in both if one]
        categories.update(examples[one.name].category or one.features.category for one in labelled)
        if not start:
            # Cross-validation on the first few says how boldly to learn them all.
            state = updater.fit(model, labelled, state).state
        state = updater.absorb(labelled, state)
    progress(1.0)
    labels = (f"{name}={one.spans}/{one.unsettled}" for name, one in examples.items())
    card = replace(
        model.card,
        fingerprint=fingerprint([model.card.fingerprint, *labels]),
        documents=sorted({*model.card.documents, *names}),
        judgments=model.card.judgments + len(names),
        categories=sorted(categories),
    )
    return updater.corrected(replace(model, card=card), state.absorbed, {})
