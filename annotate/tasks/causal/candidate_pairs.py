"""A mined pair that is not yet stored. One worker can send it to another as JSON."""

from dataclasses import dataclass
from typing import Any, Self

from annotate.models import Document, Item
from annotate.tasks.causal.database.file_pairs import PairEvents
from annotate.tasks.causal.models import ClausePair
from models_app.causal.events.event import ReadEvent

_OWN_FIELDS = [field.name for field in ClausePair._meta.fields if not field.is_relation]


@dataclass
class CandidatePair:
    pair: ClausePair
    # Of its untrimmed wording, under which the project may hold it already.
    wide_key: str
    wide_likeness: str
    # These are worked out only for a pair that is not merged into another.
    probability: float | None = None
    events: PairEvents = (None, None)

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"pair": {name: getattr(self.pair, name) for name in _OWN_FIELDS}}

    @classmethod
    def from_json(cls, document: Document, saved: dict[str, Any]) -> Self:
        item = Item(project=document.project, document=document)
        pair = ClausePair(item=item, project=document.project, **saved["pair"])
        cause, effect = (ReadEvent(*event) if event else None for event in saved["events"])
        wide = saved["wide_key"], saved["wide_likeness"]
        return cls(pair, *wide, saved["probability"], (cause, effect))
