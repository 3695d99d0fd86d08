"""Which of the questions in a Label Studio project asks for the label."""

import re
from collections.abc import Callable, Collection
from typing import Any

from annotate.formats.label_words import (
    LABEL_FIELDS,
    NO_GIST_WORDS,
    PAIR_LABELS,
    PLAIN_PAIR_LABELS,
    label_word,
)
from annotate.formats.rows import spelling

# The name in Label Studio's template for choices.
USUAL_CHOICES = "sentiment"
# Set on a task: the question that a person chose as the label.
CHOSEN_QUESTION = "question:"
# Such a question is about the answer, and its "yes" is no label even where it stands alone.
_ABOUT_THE_ANSWER = re.compile(
    r"confiden|certain|(?<![a-z])sure|difficult|flag|自信|確信|難易|難度|信心|把握"
)


def label_answers(results: list[dict[str, Any]], chosen: str = "") -> dict[str, list[str]]:
    """By question. There are several only where nothing tells which one is the label."""
    asked: dict[str, list[str]] = {}
    for one in results:
        if words := list(map(label_word, one.get("value", {}).get("choices", ()))):
            asked.setdefault(spelling(one.get("from_name", "")), []).extend(words)
    if chosen:
        return {name: words for name, words in asked.items() if name == spelling(chosen)}
    asked = {name: words for name, words in asked.items() if not _ABOUT_THE_ANSWER.search(name)}

    def answered_with(known: Collection[str]) -> Callable[[str], bool]:
        return lambda name: all(word in known or word == "unsure" for word in asked[name])

    signs: list[Callable[[str], bool]] = [
        lambda name: name in LABEL_FIELDS,
        answered_with(PLAIN_PAIR_LABELS.keys() | NO_GIST_WORDS),
        lambda name: name == USUAL_CHOICES,
        answered_with(PAIR_LABELS),
    ]
    # A question whose only answer is "unsure" says nothing of the label.
    candidates = [name for name, words in asked.items() if set(words) != {"unsure"}]
    names = next(filter(None, (list(filter(sign, candidates)) for sign in signs)), list(asked))
    return {name: asked[name] for name in names}
