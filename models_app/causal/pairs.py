"""A candidate cause and effect, and a person's verdict on one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from models_app.causal.spelling import composed
from models_app.digests import wording_digest
from models_app.problems import Problem, gettext_noop

# The study's connectives, which are mined unless others are asked for.
FAMILIES = ("から", "ので", "ため")
# Two sentences in a row, with no connective.
ADJACENT = "adjacent"
# These say too little to make a label from, so their pairs are only ever shown to people.
CANDIDATES_ONLY = ("て", ADJACENT)
# These follow a noun, or a clause that こと makes into one.
NOUN_CONNECTIVES = (
    *("により", "によって", "による", "ことで", "の影響で", "を受けて", "に伴い"),
    *("のせいで", "のおかげで", "のため"),
)
EXPLICIT = (
    *FAMILIES,
    *("ことから", "せいで", "おかげで", "ものだから", "そのため", "その結果"),
    *NOUN_CONNECTIVES,
)
CONNECTIVES = (*EXPLICIT, *CANDIDATES_ONLY)
# What "causal" means: that the text says so, or that common sense expects it.
STATED, COMMON_SENSE = MEANINGS = ("stated", "common_sense")
_GROUPS = {"explicit": EXPLICIT, "all": CONNECTIVES}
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
    "により": ("に因り",),
    "によって": ("に因って",),
    "による": ("に因る",),
    "ことで": ("事で", "ということで"),
    "の影響で": (
        *("の影響から", "の影響か", "の影響もあり", "の影響もあって"),
        *("影響で", "影響から", "影響か", "影響もあり", "影響もあって"),
    ),
    "を受けて": ("を受け", "をうけて", "をうけ"),
    "に伴い": ("に伴って", "に伴う", "にともない", "にともなって", "にともなう"),
    "のせいで": ("のせいか", "の所為で", "の所為か"),
    "のおかげで": ("のおかげか", "のお陰で", "のお陰か", "のお蔭で", "のお蔭か"),
    "のため": ("のために", "の為", "の為に", "のためか"),
    "て": ("で",),
    ADJACENT: ("",),
}
_FAMILY_OF = {
    spelling: name for name in CONNECTIVES for spelling in (name, *_OTHER_SPELLINGS.get(name, ()))
}


def family_of(connective: str) -> str:
    """One of CONNECTIVES, or "" for any other word."""
    return _FAMILY_OF.get(connective, "")


def spellings_of(names: Iterable[str]) -> list[str]:
    """Longest first, as a search for them must try them."""
    wanted = set(names)
    found = (spelling for spelling, name in _FAMILY_OF.items() if name in wanted)
    return sorted(found, key=len, reverse=True)


def connectives_named(written: str) -> tuple[str, ...]:
    """From a list such as "explicit,て". An empty one means the study's three."""
    names = re.findall(r"[^,、，+\s]+", composed(written).lower())
    connectives = tuple(dict.fromkeys(one for name in names for one in _GROUPS.get(name, [name])))
    require_known(connectives)
    return connectives or FAMILIES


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

    def __post_init__(self) -> None:
        # So that a pair scores and trains alike, however its kana were typed.
        if composed(whole := self.cause + self.connective + self.effect) != whole:
            for name, written in vars(self).items():
                object.__setattr__(self, name, composed(written))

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
