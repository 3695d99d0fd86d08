"""Trains the gist starter, and measures it for its card.

    python -m benchmarks.build_gist_starter DIR

The same data gives the same model. To ship it, put the files of DIR in models_app/starters/gist.
"""

import argparse
from dataclasses import replace
from pathlib import Path

from benchmarks.gist_holdings import accuracy_by_category
from benchmarks.gist_sets import interpretations, model_labelled, recent_unlabelled
from models_app.core.model_files import require_empty_folder
from models_app.gist.examples import Example
from models_app.gist.model import GistModel
from models_app.gist.recipes import STARTER
from models_app.gist.text.parse import parse
from tests.models_app.gist.real_judgments import Judgment, read_set

# A quotation or a paraphrase takes a few clauses. This many characters mark their whole sentence.
ENOUGH_OF_A_SENTENCE = 25


def official(judgments: list[Judgment]) -> list[Example]:
    """A gist that is not found in its text must not teach that there is none."""
    return [replace(one.example, gist=one.gist) for one in judgments if one.example.spans]


def quotations() -> list[Example]:
    found = (one for one in read_set("quoted_train") if one.example.spans or not one.gist)
    return [replace(judgment.example, quoted=True) for judgment in found]


def in_whole_sentences(example: Example) -> Example:
    touched = [
        (start, end)
        for start, end in parse(example.text).sentences
        if sum(max(min(end, last) - max(start, first), 0) for first, last in example.spans)
        >= ENOUGH_OF_A_SENTENCE
    ]
    return replace(example, spans=[*example.spans, *touched])


def train() -> GistModel:
    examples = [
        *official(read_set("supreme_train")),
        *map(in_whole_sentences, quotations() + official(interpretations()[0])),
        *model_labelled("train"),
        *recent_unlabelled(),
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
