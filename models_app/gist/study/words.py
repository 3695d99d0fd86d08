"""Cuts units into words, by jieba, by CKIP or into single characters."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from models_app.gist.study.dictionary import derive_dictionary, read_dictionary
from models_app.gist.study.settings import PublishedRecipe
from models_app.progress import Progress

Words = list[str]


@dataclass(frozen=True, eq=False)
class Segmenter:
    recipe: PublishedRecipe
    # jieba's. It is saved with the model, which then cuts alike on any machine.
    dictionary: dict[str, int]

    @classmethod
    def fit(cls, recipe: PublishedRecipe, wordings: Sequence[str]) -> Self:
        if recipe.words != "jieba":
            return cls(recipe, {})
        if recipe.dictionary:
            return cls(recipe, read_dictionary(Path(recipe.dictionary)))
        return cls(recipe, derive_dictionary(wordings))

    def cut(self, wordings: Sequence[str], progress: Progress) -> list[Words]:
        if self.recipe.words == "ckip":
            from models_app.gist.study.ckip import segment

            return segment(self.recipe.segmenter, wordings, progress)
        # One string for each word, however often it occurs, takes a tenth of the memory.
        shared: dict[str, str] = {}
        cut = []
        for done, wording in enumerate(wordings):
            if done % 500 == 0:
                progress(done / len(wordings))
            # jieba's guesser of unknown words knows only Simplified characters.
            words = self._jieba.cut(wording, HMM=False) if self.dictionary else wording
            cut.append([shared.setdefault(word, word) for word in words])
        return cut

    @cached_property
    def _jieba(self) -> Any:
        import jieba

        lines = "".join(f"{word} {count}\n" for word, count in self.dictionary.items())
        tokenizer = jieba.Tokenizer()
        # Its own `initialize` would keep the dictionary in the shared temporary folder.
        tokenizer.FREQ, total = tokenizer.gen_pfdict(io.BytesIO(lines.encode()))
        tokenizer.total, tokenizer.initialized = max(total, 1), True
        return tokenizer
