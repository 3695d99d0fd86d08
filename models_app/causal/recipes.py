"""Named configurations of the causal model."""

from dataclasses import dataclass, replace
from typing import Literal

from models_app.causal.pairs import CANDIDATES_ONLY, CONNECTIVES
from models_app.core.recipes import parse_recipe, require_within
from models_app.problems import Problem, gettext_noop

JAPANESE_ENCODER = "tohoku-nlp/bert-base-japanese-v3"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_SURE_CONNECTIVES = ("から", "ので", "ことから", "せいで", "おかげで", "そのため", "その結果")

Negative = Literal["purpose", "condition", "contrast", "reversed"]


@dataclass(frozen=True)
class CausalRecipe:
    name: str = "fast"
    summary: str = ""

    # Self-made examples
    positives: tuple[str, ...] = _SURE_CONNECTIVES
    # Contrasts and reversed pairs can be told by their form alone, and teach little about causes.
    negatives: tuple[Negative, ...] = ("purpose", "condition")
    # The rest of the negatives are re-paired at random.
    hard_negative_share: float = 0.8
    shortest_clause: int = 6
    fewest_positives: int = 50
    # More would outnumber the hard negatives that a corpus has.
    most_positives: int = 4000

    # The bootstrap. A smaller pool adds the same share of its pairs.
    rounds: int = 3
    pool_size: int = 6000
    added_per_round: int = 2000
    # If above 0, a round adds every pair that is this confident, in place of a fixed number.
    least_confidence: float = 0.0
    stop_when_worse: bool = True
    # Whether the cues and every learnt member must agree before a pair labels itself.
    agreement: bool = True

    # Grammar cues, and a regression on wording. Without them, the encoder decides alone.
    linear: bool = True
    # Inverse strengths of regularisation, of which the development split chooses one.
    flexibilities: tuple[float, ...] = (0.1, 0.3, 1.0, 3.0)
    # Self-made labels only resemble the real task, so what they teach counts for less.
    wording_weight: float = 0.25
    # The most that a bootstrap on new documents replaces of a base model's wording weights.
    new_corpus_share: float = 0.25

    # A pretrained transformer, by hub id or folder: read as it is, or fine-tuned on pairs.
    neural: Literal["none", "frozen", "tuned"] = "none"
    encoder: str = ""
    neural_weight: float = 0.25
    # Fine-tuning. Only so many of the top layers learn; with 0, everything does.
    tuned_layers: int = 0
    epochs: int = 3
    batch: int = 32
    learning_rate: float = 0.00002
    most_tokens: int = 128
    # How many self-made examples a person's label is worth in fine-tuning.
    label_weight: float = 5.0

    # How far people's labels may move a weight, as the variance of a prior around its value.
    cue_variance: float = 0.3
    wording_variance: float = 2.0
    # The number of labels at which they get half of that freedom.
    labels_for_half_trust: int = 100

    def __post_init__(self) -> None:
        require_within(
            self,
            hard_negative_share=(0, 1),
            fewest_positives=(20, 30_000),
            most_positives=(self.fewest_positives, 30_000),
            rounds=(0, 50),
            pool_size=(2, 30_000),
            added_per_round=(2, 60_000),
            new_corpus_share=(0, 1),
            epochs=(1, 100),
            batch=(1, 4096),
            learning_rate=(0.0000001, 1),
            most_tokens=(8, 512),
            label_weight=(1, 1000),
        )
        # ため is the pool, so it cannot also be a positive.
        usable = [name for name in CONNECTIVES if name not in ("ため", *CANDIDATES_ONLY)]
        if not self.positives or not set(self.positives) <= set(usable):
            raise Problem(
                gettext_noop("positives takes one or more of %(names)s, joined by +."),
                names=", ".join(usable),
            )
        if not self.flexibilities or not all(self.flexibilities):
            raise Problem(gettext_noop("flexibilities takes numbers above 0, joined by +."))
        if not self.encoder if self.neural != "none" else not self.linear:
            raise Problem(
                gettext_noop(
                    "A recipe needs linear=true, or neural=frozen or tuned and an encoder."
                )
            )


FAST = CausalRecipe(
    summary=gettext_noop("Grammar cues and wording. It is the quickest, and needs no download.")
)
BASELINE = CausalRecipe(
    "baseline",
    gettext_noop(
        "The published method: BERT is fine-tuned against pairs shuffled at random. It needs a "
        "download and the extra “japanese”, and is slow without a GPU."
    ),
    positives=("から", "ので"),
    negatives=(),
    most_positives=30_000,
    agreement=False,
    linear=False,
    neural="tuned",
    encoder=JAPANESE_ENCODER,
    neural_weight=1.0,
)
BEST = CausalRecipe(
    "best",
    gettext_noop(
        "The most accurate: cues, wording and a multilingual encoder must agree. It needs a "
        "download, and trains in minutes."
    ),
    neural="frozen",
    encoder=MULTILINGUAL_ENCODER,
)
BEST_GPU = replace(
    BEST,
    name="best-gpu",
    summary=gettext_noop(
        "As best, but a Japanese BERT is fine-tuned. It needs a GPU and the extra “japanese”, "
        "and is unmeasured."
    ),
    neural="tuned",
    encoder=JAPANESE_ENCODER,
)
RECIPES = {recipe.name: recipe for recipe in (FAST, BASELINE, BEST, BEST_GPU)}


def recipe_named(written: str) -> CausalRecipe:
    return parse_recipe(written, RECIPES)
