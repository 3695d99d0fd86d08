"""The files in a version's folder that say which labels it learnt, and how it did on them.

A label's *name* is a digest of its item's wording. Its *stamp* changes whenever the label does.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from models_app.core.model_files import reading_json, write_json
from models_app.updates.correction import Correction
from models_app.updates.evidence import Marks
from models_app.updates.updater import UpdateState

_RECORD_FILE = "labels.json"
_STATE_FILE = "update.json"
_ABSORBED_FILE = "absorbed.npz"


class MarkedLabel(NamedTuple):
    stamp: str
    # How the version did before it learnt the label, and how the starter does.
    own: Marks
    starter: Marks


@dataclass(frozen=True)
class LabelRecord:
    # Stamps by name: of the labels that a full training learnt, and those of quick updates since.
    trained: dict[str, str] = field(default_factory=dict)
    absorbed: dict[str, str] = field(default_factory=dict)
    recent: dict[str, str] = field(default_factory=dict)
    marked: dict[str, MarkedLabel] = field(default_factory=dict)

    @property
    def stamps(self) -> dict[str, str]:
        return self.trained | self.absorbed | self.recent

    def write(self, folder: Path) -> None:
        write_json(folder / _RECORD_FILE, vars(self), indent=None)

    @classmethod
    def read(cls, folder: Path) -> Self:
        """Empty for a model that no project of this release trained."""
        if not (folder / _RECORD_FILE).exists():
            return cls()
        with reading_json(folder / _RECORD_FILE) as saved:
            marked = {
                name: MarkedLabel(stamp, Marks(*own), Marks(*starter))
                for name, (stamp, own, starter) in saved["marked"].items()
            }
            return cls(saved["trained"], saved["absorbed"], saved["recent"], marked)


def write_state(folder: Path, state: UpdateState, features_version: str) -> None:
    state.absorbed.write(folder / _ABSORBED_FILE)
    record = {"flexibility": state.flexibility, "shifts": state.shifts}
    write_json(folder / _STATE_FILE, record | {"features": features_version})


def read_state(folder: Path, features_version: str) -> UpdateState | None:
    """None if it was learnt on the features of another release."""
    with reading_json(folder / _STATE_FILE) as saved:
        if saved["features"] != features_version:
            return None
        absorbed = Correction.read(folder / _ABSORBED_FILE)
        return UpdateState(absorbed, saved["flexibility"], saved["shifts"])
