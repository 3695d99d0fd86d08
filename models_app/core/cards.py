"""A model's card, `model.json`: its recipe, seed and scores, and what it was trained on."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar

from models_app.core.model_files import write_json
from models_app.problems import Problem, gettext_noop

FORMAT = 1
CARD_FILE = "model.json"
STARTERS = Path(__file__).parents[1] / "starters"
# In the file these stand at the top, and every other field stands under "details".
_TOP_FIELDS = ("kind", "recipe", "seed", "fingerprint", "scores")


@dataclass(frozen=True, kw_only=True)
class Card:
    """What every card holds. A model adds its own fields in a subclass."""

    # The fields that have another name in the file, and those that it leaves out when None.
    STORED_NAMES: ClassVar[Mapping[str, str]] = {}
    OPTIONAL: ClassVar[tuple[str, ...]] = ()

    # Which model this is: "gist", "causal" or "draft".
    kind: str
    recipe: str
    seed: int
    fingerprint: str
    # What was measured, by name. Empty when there was too little data to measure on.
    scores: dict[str, float] = field(default_factory=dict)
    # The recipe's settings, with any that were changed for this run.
    settings: dict[str, Any] = field(default_factory=dict)
    # A digest of each labelled text that trained the model, so that none is used to measure it.
    documents: list[str] = field(default_factory=list)
    # The details that this class has no field for. They are only carried, and written back.
    other_details: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def from_json(cls, record: Mapping[str, Any]) -> Self:
        top = dict(record)
        details = {**top.pop("details", {})}
        names = cls._detail_names()
        known = {name: details.pop(key) for name, key in names.items() if key in details}
        return cls(**top, **known, other_details=details)

    def as_json(self) -> dict[str, Any]:
        top = {name: getattr(self, name) for name in _TOP_FIELDS}
        return top | {"details": self.details_as_json()}

    def details_as_json(self) -> dict[str, Any]:
        return self.other_details | {
            key: getattr(self, name)
            for name, key in self._detail_names().items()
            if getattr(self, name) is not None or name not in self.OPTIONAL
        }

    def write(self, folder: Path) -> None:
        write_json(folder / CARD_FILE, {"format": FORMAT, **self.as_json()})

    @classmethod
    def _detail_names(cls) -> dict[str, str]:
        """For each field that stands under "details", its name there."""
        return {
            one.name: cls.STORED_NAMES.get(one.name, one.name)
            for one in fields(cls)
            if one.name not in (*_TOP_FIELDS, "other_details")
        }


SomeCard = TypeVar("SomeCard", bound=Card)


def read_card(folder: Path, kind: str) -> Card:
    """For code that serves every task, and so needs only what all cards hold."""
    return read_card_as(Card, folder, kind)


def read_card_as(card_class: type[SomeCard], folder: Path, kind: str) -> SomeCard:
    try:
        record = _parse_record((folder / CARD_FILE).read_bytes(), str(folder))
        if record["kind"] == kind:
            return card_class.from_json(record)
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise Problem(
            gettext_noop("%(folder)s is not a model folder: it has no readable model.json."),
            folder=str(folder),
        ) from error
    raise Problem(
        gettext_noop("%(folder)s holds a %(found)s model, and a %(wanted)s model is needed."),
        folder=str(folder),
        found=record["kind"],
        wanted=kind,
    )


def parse_card(content: bytes) -> Card:
    return Card.from_json(_parse_record(content, CARD_FILE))


def _parse_record(content: bytes, place: str) -> dict[str, Any]:
    record = json.loads(content)
    if record.pop("format") > FORMAT:
        raise Problem(
            gettext_noop("%(folder)s was saved by a newer Riyu. Upgrade to open it."), folder=place
        )
    return record
