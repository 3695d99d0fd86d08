"""`model.json`, the record that every model folder holds, and how such a folder is written."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from models_app.problems import Problem, gettext_noop

FORMAT = 1
CARD_FILE = "model.json"
STARTERS = Path(__file__).parent / "starters"


@dataclass(frozen=True)
class Card:
    kind: str
    recipe: str
    seed: int
    fingerprint: str
    # What was measured, by name. Empty when there was too little data to measure on.
    scores: dict[str, float] = field(default_factory=dict)
    # Whatever else the kind of model records: its recipe's settings, counts, rounds.
    details: dict[str, Any] = field(default_factory=dict)

    def write(self, folder: Path) -> None:
        record = json.dumps({"format": FORMAT, **asdict(self)}, ensure_ascii=False, indent=1)
        (folder / CARD_FILE).write_text(record + "\n", encoding="utf-8")


def parse_card(content: bytes, place: str = CARD_FILE) -> Card:
    record = json.loads(content)
    if record.pop("format") > FORMAT:
        raise Problem(
            gettext_noop("%(folder)s was saved by a newer Riyu. Upgrade to open it."), folder=place
        )
    return Card(**record)


def read_card(folder: Path, kind: str) -> Card:
    try:
        card = parse_card((folder / CARD_FILE).read_bytes(), str(folder))
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise Problem(
            gettext_noop("%(folder)s is not a model folder: it has no readable model.json."),
            folder=str(folder),
        ) from error
    if card.kind != kind:
        raise Problem(
            gettext_noop("%(folder)s holds a %(found)s model, and a %(wanted)s model is needed."),
            folder=str(folder),
            found=card.kind,
            wanted=kind,
        )
    return card


def require_vacant(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Problem(
            gettext_noop(
                "%(folder)s is not empty. A model is never overwritten: name a new folder."
            ),
            folder=str(folder),
        )


@contextmanager
def new_model_folder(folder: Path) -> Iterator[Path]:
    """Give a scratch folder that becomes `folder` once it is whole."""
    require_vacant(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".unfinished-") as scratch:
        draft = Path(scratch) / "model"
        draft.mkdir()
        yield draft
        if folder.exists():
            folder.rmdir()
        shutil.move(draft, folder)
