"""Turns units into rows of numbers, in the way that the recipe names."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from scipy import sparse

from models_app.gist.study import embeddings
from models_app.gist.study.settings import PublishedRecipe
from models_app.gist.study.table import UnitTable
from models_app.gist.study.terms import Arrays, fit_tfidf, tfidf
from models_app.gist.study.units import Units
from models_app.gist.study.words import Segmenter, Words
from models_app.neural.vectors import POOLINGS, wording_vectors
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress, part

# Beside TF-IDF rows, whose length is 1, standardised columns would drown the words.
_BESIDE_TFIDF = 0.1


@dataclass(frozen=True, eq=False)
class Representation:
    recipe: PublishedRecipe
    segmenter: Segmenter
    # What was learnt, by part: "words", "doc2vec" and "scale".
    fitted: dict[str, Arrays] = field(default_factory=dict)

    @classmethod
    def fit(
        cls, recipe: PublishedRecipe, judgments: Sequence[Units], progress: Progress
    ) -> tuple[Self, UnitTable]:
        """The representation, and these judgments in it."""
        wordings = _wordings(judgments) if _needs_words(recipe) else []
        made = cls(recipe, Segmenter.fit(recipe, wordings))
        words = made.segmenter.cut(wordings, part(progress, 0, 0.1))
        learning = part(progress, 0.1, 0.7)
        if recipe.representation == "tfidf":
            made.fitted["words"] = fit_tfidf(words, recipe.min_count, recipe.terms)
        elif recipe.representation != "transformer":
            made.fitted["words"] = embeddings.fit_word2vec(words, recipe, learning)
        if recipe.doc2vec != "none":
            whole = _by_judgment(words, judgments)
            made.fitted["doc2vec"] = embeddings.fit_doc2vec(whole, recipe, part(progress, 0.7, 0.8))
        rest = part(progress, 0.8 if wordings else 0, 1)
        terms, dense = made._columns(judgments, words, rest)
        spread = dense.std(axis=0)
        made.fitted["scale"] = {
            "mean": dense.mean(axis=0),
            "spread": np.where(spread > 1e-6, spread, 1),
        }
        return made, made._table(judgments, terms, dense)

    def table(self, judgments: Sequence[Units], progress: Progress) -> UnitTable:
        """There must be at least one unit among the judgments."""
        words, share = [], 0.0
        if _needs_words(self.recipe):
            share = 0.5
            words = self.segmenter.cut(_wordings(judgments), part(progress, 0, share))
        return self._table(judgments, *self._columns(judgments, words, part(progress, share, 1)))

    def _columns(
        self, judgments: Sequence[Units], words: Sequence[Words], progress: Progress
    ) -> tuple[Any, np.ndarray]:
        """The sparse columns, if any, and the dense ones."""
        recipe, sizes = self.recipe, [len(units.spans) for units in judgments]
        terms, blocks = None, [np.zeros((sum(sizes), 0), np.float32)]
        share = 1 if recipe.doc2vec == "none" else 0.8
        if recipe.representation == "tfidf":
            terms = tfidf(words, self.fitted["words"])
        elif recipe.representation == "transformer":
            encoding = part(progress, 0, share)
            vectors = wording_vectors(recipe.encoder, _wordings(judgments), encoding)
            blocks.append(vectors[:, POOLINGS.index(recipe.pooling)])
        else:
            blocks.append(embeddings.mean_vectors(words, self.fitted["words"]))
        if recipe.simple_features:
            blocks.append(np.vstack([units.simple for units in judgments]))
        if recipe.doc2vec != "none":
            whole, fitted = _by_judgment(words, judgments), self.fitted["doc2vec"]
            vectors = embeddings.document_vectors(whole, fitted, recipe, part(progress, share, 1))
            blocks.append(np.repeat(vectors, sizes, axis=0))
        return terms, np.hstack(blocks, dtype=np.float32)

    def _table(self, judgments: Sequence[Units], terms: Any, dense: np.ndarray) -> UnitTable:
        scale = self.fitted["scale"]
        if dense.shape[1] != len(scale["mean"]):
            raise Problem(
                gettext_noop("%(name)s is not the encoder that this model was trained with."),
                name=self.recipe.encoder,
            )
        dense -= scale["mean"]
        dense /= scale["spread"]
        sizes = [len(units.spans) for units in judgments]
        if terms is None:
            return UnitTable(dense, sizes)
        extras = sparse.csr_array(dense * _BESIDE_TFIDF)
        return UnitTable(sparse.hstack([terms, extras], format="csr", dtype=np.float32), sizes)


def _needs_words(recipe: PublishedRecipe) -> bool:
    return recipe.representation != "transformer" or recipe.doc2vec != "none"


def _wordings(judgments: Sequence[Units]) -> list[str]:
    return [wording for units in judgments for wording in units.wordings]


def _by_judgment(words: Sequence[Words], judgments: Sequence[Units]) -> list[Words]:
    stream = iter(words)
    return [[word for _ in units.spans for word in next(stream)] for units in judgments]
