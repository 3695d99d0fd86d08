"""Trains the gist starter, and measures it for its card.

    python -m benchmarks.build_gist_starter DIR

The same data gives the same model. To ship it, put the files of DIR in models_app/starters/gist.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.gist_holdings import accuracy_by_category
from benchmarks.gist_sets import interpretations, model_labelled
from models_app.core.model_files import require_empty_folder
from models_app.gist.examples import Example
from models_app.gist.model import GistModel
from models_app.gist.recipes import STARTER
from models_app.gist.text.parse import parse
from tests.models_app.gist.real_judgments import Judgment, read_set

# A quotation is often a few clauses. With this many characters of a sentence, it marks all of it.
QUOTED_ENOUGH = 25


def official(judgments: list[Judgment]) -> list[Example]:
    """A gist that is not found in its text must not teach that there is none."""
    return [replace(one.example, gist=one.gist) for one in judgments if one.example.spans]


def quotations() -> Iterator[Example]:
    for judgment in read_set("quoted_train"):
        spans = list(judgment.example.spans)
        if judgment.gist and not spans:
            continue
        touched = [
            (start, end)
            for start, end in parse(judgment.text).sentences
            if sum(max(min(end, last) - max(start, first), 0) for first, last in spans)
            >= QUOTED_ENOUGH
        ]
        yield replace(judgment.example, spans=spans + touched, quoted=True)


def train() -> GistModel:
    examples = [
        *official(read_set("supreme_train")),
        *quotations(),
        *official(interpretations()[0]),
        *model_labelled("train"),
    ]
    return GistModel.fit(examples, recipe=STARTER, dev=official(read_set("supreme_dev")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    require_empty_folder(folder)
    model = train()
    card = replace(model.card, accuracy=accuracy_by_category(model), seconds=None)
    replace(model, card=card).save(folder)


if __name__ == "__main__":
    main()
