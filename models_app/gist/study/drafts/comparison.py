"""Sets several wordings of the same gists side by side: their ROUGE, and their flags."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from models_app.gist.evaluation.measures import Tokenizer, characters, rouge
from models_app.gist.law.fact_check import KINDS, check_facts
from models_app.gist.study.settings import PublishedRecipe
from models_app.gist.study.words import Segmenter
from models_app.gist.text.folding import CLAUSE, fold
from models_app.progress import silent


def compare_wordings(
    texts: Sequence[str], gists: Sequence[str], wordings: Mapping[str, Sequence[str]]
) -> list[dict[str, Any]]:
    """A row for each named wording, which has one entry for each judgment."""
    words = _word_tokenizer(texts)
    rows = []
    for name, written in wordings.items():
        kinds = [
            {flag.kind for flag in check_facts(*pair)} for pair in zip(written, texts, strict=True)
        ]
        rows.append(
            {
                "wording": name,
                "judgments": len(texts),
                "mean_length": fmean(len(characters(wording)) for wording in written),
                "characters": rouge(written, gists),
                "words": rouge(written, gists, words),
                "flagged": {
                    "any": sum(map(bool, kinds)),
                    **{kind: sum(kind in found for found in kinds) for kind in KINDS},
                },
            }
        )
    return rows


def _word_tokenizer(texts: Sequence[str]) -> Tokenizer:
    """Its dictionary comes from the judgments alone, so it favours no wording."""
    clauses = [clause for text in texts for clause in CLAUSE.findall(fold(text))]
    segmenter = Segmenter.fit(PublishedRecipe("words", "", words="jieba"), clauses)
    return lambda text: list(filter(characters, segmenter.cut([fold(text)], silent)[0]))
