"""A gist as it is published: its wording, statutes, keywords, headline and the names to mask."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from models_app.gist.law.names.masking import find_mentions, mask_names
from models_app.gist.law.names.name import Name
from models_app.gist.text.private_use import printable


@dataclass(frozen=True)
class Gist:
    # A line for each paragraph.
    text: str
    # As the Court writes them: 刑法第2條、第38條。民法第1條。
    statutes: str
    keywords: tuple[str, ...]
    headline: str
    # All that are masked in anything of this judgment, whether or not the gist has them.
    names: tuple[Name, ...]
    # Whether the wording began as a generated draft.
    generated: bool = False

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Gist":
        names = tuple(Name(**name) for name in stored["names"])
        return cls(**{**stored, "keywords": tuple(stored["keywords"]), "names": names})

    def as_json(self) -> dict[str, Any]:
        names = list(map(asdict, self.names))
        return asdict(self) | {"keywords": list(self.keywords), "names": names}

    @property
    def mentioned_names(self) -> list[str]:
        mentions = find_mentions(self.text, self.names)
        return list(dict.fromkeys(mention.name.text for mention in mentions))

    def mask(self, text: str) -> str:
        return printable(mask_names(text, self.names))

    def masked(self) -> "Gist":
        return replace(
            self,
            text=self.mask(self.text),
            statutes=self.mask(self.statutes),
            keywords=tuple(map(self.mask, self.keywords)),
            headline=self.mask(self.headline),
        )
