"""The published method's named configurations.

Those made by `_variant` differ from `bilstm` in the way that their name says, and are small
enough to compare on a CPU. They need no download unless a comment says so.
"""

from dataclasses import replace
from typing import Any

from models_app.gist.study.settings import RECURRENT, PublishedRecipe
from models_app.problems import gettext_noop

_MIXED = "+".join([*RECURRENT, "textcnn"])
_VARIANT = gettext_noop("One choice of the published method, at a small size, for comparison.")

# Downloads bert-base-chinese.
_BASELINE = PublishedRecipe(
    "baseline",
    gettext_noop(
        "The published method: seven recurrent nets vote on BERT vectors. It needs a download, "
        "and is slow without a GPU."
    ),
    offered=True,
    representation="transformer",
    ensemble="bagging",
    width=128,
    learning_rate=0.0003,
    epochs=20,
)
_BAGGED = PublishedRecipe(
    "bagged",
    gettext_noop(
        "Five small recurrent nets vote, so you can see where they disagree. It trains in "
        "minutes, with no download."
    ),
    offered=True,
    labels="spans",
    simple_features=True,
    length_power=0.5,
    ensemble="bagging",
    members=5,
)


def _variant(name: str, **changes: Any) -> PublishedRecipe:
    return PublishedRecipe(name, _VARIANT, **changes)


def _classical(classifier: str) -> PublishedRecipe:
    return _variant(classifier, classifier=classifier, representation="tfidf", context=5)


def _frozen(name: str, encoder: str) -> PublishedRecipe:
    return _variant(name, representation="transformer", encoder=encoder)


_RECIPES = [
    _BASELINE,
    _BAGGED,
    # Downloads bert-base-chinese. The study's own sizes, which want a GPU.
    replace(
        _BASELINE,
        name="baseline-full",
        summary=gettext_noop("The published method with all five recurrent layers, for a GPU."),
        offered=False,
        labels="dice",
        length_power=0.0,
        layers=5,
        dropout=0.3,
        learning_rate=0.0008,
        epochs=50,
        vote="majority",
        threshold=0.5,
    ),
    # Units and labels
    _variant("fine", units="fine", epochs=4),
    _variant("edit-distance", labels="edit"),
    _variant("aligned", labels="spans"),
    # Words. CKIP needs the `ckip` extra, and downloads its model.
    _variant("characters", words="characters"),
    _variant("ckip", words="ckip"),
    # Representation
    _variant("tfidf", representation="tfidf"),
    _variant("cbow", representation="cbow"),
    _variant("skipgram-300", dimensions=300, word_window=15),
    _variant("simple-features", simple_features=True),
    _variant("doc2vec-dm", doc2vec="dm"),
    _variant("doc2vec-dbow", doc2vec="dbow"),
    # Each of these four downloads its encoder.
    _frozen("bert", "google-bert/bert-base-chinese"),
    _frozen("albert", "voidful/albert_chinese_base"),
    _frozen("xlnet", "hfl/chinese-xlnet-base"),
    _frozen("ernie", "nghuyong/ernie-1.0-base-zh"),
    # Context
    *(_variant(f"context-{units}", context=units) for units in (0, 5, 10)),
    # Classifier
    *map(_classical, ("tree", "logistic", "bayes", "svm")),
    *(
        _variant(classifier, classifier=classifier)
        for classifier in ("dense", *RECURRENT, "textcnn")
    ),
    # Ensemble
    _variant("bagging", ensemble="bagging"),
    _variant("stacking", ensemble="stacking"),
    _variant("bagging-mixed", ensemble="bagging", classifier=_MIXED),
    _variant("stacking-mixed", ensemble="stacking", classifier=_MIXED),
    # Specialists. They differ from `bilstm` only on judgments of several levels or case types.
    _variant("by-level", specialists="level"),
    _variant("by-case-type", specialists="case_type"),
]

PUBLISHED = {recipe.name: recipe for recipe in _RECIPES}
