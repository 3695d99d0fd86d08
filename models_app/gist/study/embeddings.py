"""Word2Vec and Doc2Vec by gensim, kept as plain arrays because gensim's own files are pickles."""

import io
from collections.abc import Sequence
from typing import Any

import numpy as np

from models_app.gist.study.needs_gensim import require_gensim_for
from models_app.gist.study.settings import PublishedRecipe
from models_app.gist.study.terms import Arrays, count_words, vocabulary
from models_app.gist.study.words import Words
from models_app.neural.cache import Cache
from models_app.progress import Progress

# One worker and one seed: the same text always gives the same vectors, so recipes can share them.
_REPEATABLE = {"workers": 1, "seed": 0, "min_count": 1}
_FIRST_RATE, _LAST_RATE = 0.025, 0.0001
_WORDS_WORTH_CACHING = 200_000
_WORDS_A_STEP = 50_000
# gensim reads no further into a document.
_MOST_WORDS = 10_000
_DOCUMENT_DIMENSIONS = 32


def fit_word2vec(units: Sequence[Words], recipe: PublishedRecipe, progress: Progress) -> Arrays:
    if sum(map(len, units)) < _WORDS_WORTH_CACHING:
        return _train_word2vec(units, recipe, progress)
    sizes = (recipe.dimensions, recipe.word_window, recipe.min_count, recipe.word_epochs)
    key = f"{recipe.representation}{sizes}" + "\n".join(map(" ".join, units))
    cache = Cache("embeddings", "word2vec")
    if stored := cache.get([key]):
        return dict(np.load(io.BytesIO(stored[key])))
    fitted, file = _train_word2vec(units, recipe, progress), io.BytesIO()
    np.savez(file, words=fitted["words"], vectors=fitted["vectors"])
    cache.put({key: file.getvalue()})
    return fitted


def mean_vectors(units: Sequence[Words], fitted: Arrays) -> np.ndarray:
    counts = count_words(units, fitted["words"])
    return counts @ fitted["vectors"] / np.maximum(counts.sum(axis=1), 1)[:, None]


def fit_doc2vec(judgments: Sequence[Words], recipe: PublishedRecipe, progress: Progress) -> Arrays:
    from gensim.models.doc2vec import TaggedDocument

    known = vocabulary(judgments, recipe.min_count)
    model = _doc2vec(known, recipe, len(judgments))
    tagged = [TaggedDocument(words, [index]) for index, words in enumerate(judgments)]
    _train(model, tagged, sum(map(len, judgments)), recipe.word_epochs, progress)
    words = model.wv.index_to_key
    return {
        "words": np.array(words),
        "counts": np.array([known[word] for word in words]),
        "inputs": model.wv.vectors,
        "outputs": model.syn1neg,
    }


def document_vectors(
    judgments: Sequence[Words], fitted: Arrays, recipe: PublishedRecipe, progress: Progress
) -> np.ndarray:
    """As gensim's `infer_vector`, whose result differs from one call or process to the next."""
    require_gensim_for(recipe)
    from gensim.models.doc2vec_inner import train_document_dbow, train_document_dm

    known = dict(zip(fitted["words"].tolist(), fitted["counts"].tolist(), strict=True))
    model = _doc2vec(known, recipe, 1)
    row = {word: index for index, word in enumerate(known)}
    order = [row[word] for word in model.wv.index_to_key]
    model.wv.vectors, model.syn1neg = fitted["inputs"][order], fitted["outputs"][order]
    step = train_document_dm if recipe.doc2vec == "dm" else train_document_dbow
    frozen = {"learn_words": False, "learn_hidden": False, "doctags_lockf": np.ones(1, "f")}
    vectors = np.zeros((len(judgments), 1, _DOCUMENT_DIMENSIONS), np.float32)
    for done, (words, vector) in enumerate(zip(judgments, vectors, strict=True)):
        progress(done / len(judgments))
        model.random = np.random.RandomState(0)
        for rate in np.linspace(_FIRST_RATE, _LAST_RATE, recipe.word_epochs):
            step(model, words[:_MOST_WORDS], [0], rate, doctag_vectors=vector, **frozen)
    return vectors[:, 0]


def _train_word2vec(units: Sequence[Words], recipe: PublishedRecipe, progress: Progress) -> Arrays:
    from gensim.models import Word2Vec

    model = Word2Vec(
        vector_size=recipe.dimensions,
        window=recipe.word_window,
        sg=recipe.representation == "skipgram",
        **_REPEATABLE,
    )
    model.build_vocab_from_freq(vocabulary(units, recipe.min_count))
    _train(model, units, sum(map(len, units)), recipe.word_epochs, progress)
    return {"words": np.array(model.wv.index_to_key), "vectors": model.wv.vectors}


def _doc2vec(known: dict[str, int], recipe: PublishedRecipe, documents: int) -> Any:
    from gensim.models import Doc2Vec

    model = Doc2Vec(
        vector_size=_DOCUMENT_DIMENSIONS,
        window=recipe.word_window,
        dm=recipe.doc2vec == "dm",
        **_REPEATABLE,
    )
    model.dv.index_to_key = list(range(documents))
    model.build_vocab_from_freq(known)
    return model


def _train(model: Any, corpus: Sequence[Any], words: int, epochs: int, progress: Progress) -> None:
    """In short steps, since gensim can neither report nor be stopped within a call."""
    parts = min(1 + words // _WORDS_A_STEP, len(corpus))
    rates = np.linspace(_FIRST_RATE, _LAST_RATE, epochs * parts + 1)
    for step in range(epochs * parts):
        progress(step / (epochs * parts))
        some = corpus[step % parts :: parts]
        model.train(
            some,
            total_examples=len(some),
            epochs=1,
            start_alpha=rates[step],
            end_alpha=rates[step + 1],
        )
