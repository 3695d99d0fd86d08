"""Every choice that the published method leaves open, with the values that each may take."""

import math
from dataclasses import dataclass

from models_app.problems import Problem, gettext_noop

CLASSICAL = ("tree", "logistic", "bayes", "svm")
RECURRENT = ("rnn", "birnn", "lstm", "bilstm", "gru", "bigru")
CLASSIFIERS = (*CLASSICAL, "dense", *RECURRENT, "textcnn")

_CHOICES = {
    "units": ("coarse", "fine"),
    "labels": ("dice", "edit", "spans"),
    "words": ("jieba", "ckip", "characters"),
    "representation": ("tfidf", "skipgram", "cbow", "transformer"),
    "pooling": ("cls", "mean", "middle"),
    "doc2vec": ("none", "dm", "dbow"),
    "ensemble": ("none", "bagging", "stacking"),
    "vote": ("majority", "mean"),
    "specialists": ("none", "level", "case_type", "kind"),
}
_RANGES = {
    "dimensions": (2, 1000),
    "word_window": (1, 50),
    "min_count": (1, 1000),
    "word_epochs": (1, 100),
    "terms": (1, 1_000_000),
    "context": (0, 15),
    "positive_weight": (0.01, 100),
    "length_power": (0, 1),
    "penalty": (1e-6, 1e6),
    "depth": (1, 50),
    "width": (2, 2048),
    "layers": (1, 10),
    "dropout": (0, 0.9),
    "batch": (1, 65536),
    "learning_rate": (1e-6, 1),
    "epochs": (1, 1000),
    "patience": (1, 1000),
    "members": (1, 50),
    "threshold": (0.01, 0.99),
    "specialist_judgments": (1, math.inf),
}


@dataclass(frozen=True)
class PublishedRecipe:
    name: str
    summary: str = ""
    # Whether the admin's menu lists it.
    offered: bool = False

    # Sentences or clauses, and how an official gist labels them.
    units: str = "coarse"
    labels: str = "dice"

    words: str = "jieba"
    # A file of "word count" lines for jieba. With none, one is derived from the training text.
    dictionary: str = ""
    segmenter: str = "ckiplab/bert-base-chinese-ws"

    representation: str = "skipgram"
    terms: int = 20_000
    dimensions: int = 100
    word_window: int = 5
    min_count: int = 10
    word_epochs: int = 5
    encoder: str = "google-bert/bert-base-chinese"
    pooling: str = "cls"
    simple_features: bool = False
    doc2vec: str = "none"

    # Units on each side.
    context: int = 15

    # One of CLASSIFIERS, or several joined by "+", which an ensemble's members take in turn.
    classifier: str = "bilstm"
    # What a unit counts for in the loss: its length to this power.
    length_power: float = 0.0
    # The classical models
    positive_weight: float = 3.0
    penalty: float = 1.0
    depth: int = 8
    # The nets
    width: int = 48
    layers: int = 1
    dropout: float = 0.3
    batch: int = 256
    learning_rate: float = 0.003
    epochs: int = 10
    patience: int = 3

    # With no ensemble, `members` is not used.
    ensemble: str = "none"
    members: int = 7
    vote: str = "mean"
    # Used when there are too few development judgments to choose one on.
    threshold: float = 0.4

    specialists: str = "none"
    specialist_judgments: int = 50

    def __post_init__(self) -> None:
        for field, choices in _CHOICES.items():
            _require_choice(field, getattr(self, field), choices)
        for classifier in self.classifier.split("+"):
            _require_choice("classifier", classifier, CLASSIFIERS)
        for field, (least, most) in _RANGES.items():
            if not least <= getattr(self, field) <= most:
                raise Problem(
                    gettext_noop("%(field)s must be from %(least)s to %(most)s."),
                    field=field,
                    least=f"{least:g}",
                    most=f"{most:g}",
                )
        if len(self.member_classifiers) < len(self.classifier.split("+")):
            raise Problem(
                gettext_noop("Several classifiers need an ensemble with a member for each.")
            )

    @property
    def member_classifiers(self) -> list[str]:
        classifiers = self.classifier.split("+")
        count = 1 if self.ensemble == "none" else self.members
        return [classifiers[index % len(classifiers)] for index in range(count)]


def _require_choice(field: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise Problem(
            gettext_noop("%(field)s cannot be %(value)s. Choose from: %(choices)s."),
            field=field,
            value=value,
            choices=", ".join(choices),
        )
