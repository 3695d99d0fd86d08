"""A candidate cause and effect, and a person's verdict on one."""

from dataclasses import dataclass

from models_app.digests import wording_digest

FAMILIES = ("から", "ので", "ため")
_SPELLINGS = {"ために": "ため", "為": "ため", "為に": "ため"} | {name: name for name in FAMILIES}


@dataclass(frozen=True)
class Pair:
    cause: str
    connective: str
    effect: str

    @property
    def key(self) -> str:
        """The same for two pairs that differ only in spaces, line breaks or character width."""
        return wording_digest(f"{self.cause}\0{self.connective}\0{self.effect}")

    @property
    def family(self) -> str:
        """One of FAMILIES, or "" for any other connective."""
        return _SPELLINGS.get(self.connective, "")


@dataclass(frozen=True)
class Labelled:
    pair: Pair
    causal: bool
