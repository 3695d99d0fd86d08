"""A candidate cause and effect, and a person's verdict on one."""

from collections.abc import Iterable
from dataclasses import dataclass

from models_app.digests import wording_digest
from models_app.problems import Problem, gettext_noop

# The study's connectives, which are mined unless others are asked for.
FAMILIES = ("から", "ので", "ため")
# Two sentences in a row, with no connective.
ADJACENT = "adjacent"
# These say too little to make a label from, so their pairs are only ever shown to people.
CANDIDATES_ONLY = ("て", ADJACENT)
CONNECTIVES = (
    *FAMILIES,
    *("ことから", "せいで", "おかげで", "ものだから", "そのため", "その結果"),
    *CANDIDATES_ONLY,
)
_OTHER_SPELLINGS = {
    "ため": ("ために", "為", "為に"),
    "ことから": ("事から",),
    "せいで": ("せいか", "所為で", "所為か"),
    "おかげで": ("おかげか", "お陰で", "お陰か", "お蔭で", "お蔭か"),
    "ものだから": ("もんだから", "ものですから", "もんですから"),
    "そのため": (
        "そのために",
        "その為",
        "その為に",
        "このため",
        "このために",
        "この為",
        "この為に",
    ),
    "その結果": ("この結果",),
    "て": ("で",),
    ADJACENT: ("",),
}
_FAMILY_OF = {
    spelling: name for name in CONNECTIVES for spelling in (name, *_OTHER_SPELLINGS.get(name, ()))
}


def family_of(connective: str) -> str:
    """One of CONNECTIVES, or "" for any other word."""
    return _FAMILY_OF.get(connective, "")


def require_known(connectives: Iterable[str]) -> None:
    if unknown := [name for name in connectives if name not in CONNECTIVES]:
        raise Problem(
            gettext_noop("Riyu does not mine %(name)s. Choose from: %(names)s."),
            name=unknown[0],
            names=", ".join(CONNECTIVES),
        )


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
        return family_of(self.connective)


@dataclass(frozen=True)
class Labelled:
    pair: Pair
    causal: bool
