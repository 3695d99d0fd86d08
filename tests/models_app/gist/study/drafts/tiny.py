"""A generator small enough to train in a second, and fictional judgments with written gists."""

from dataclasses import replace

from models_app.gist.reflow import gist_text
from tests.models_app.gist import fictional

TINY = "draft-small,layers=1,width=32,heads=2,positions=96,top_k=1,learning_rate=0.02,dropout=0"


def examples(count, seed=0):
    """Each gist is the first clause of its extract, reworded."""
    return [
        replace(example, gist=_first_clause(example).replace("所稱", "規定之") + "。")
        for example in fictional.examples(count, seed=seed)
    ]


def extracts(among):
    return [gist_text(example.text, example.spans) for example in among]


def _first_clause(example):
    return extracts([example])[0].partition("按")[2].partition("，")[0]
