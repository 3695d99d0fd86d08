"""What a person changed in the gist that was suggested for their highlights."""

from dataclasses import asdict, dataclass
from typing import Any

from django.utils.translation import gettext as _

from annotate.actions.refusals import Refusal

# The longest line that each may hold, and the most lines in a list.
LONGEST_LINE = {
    "taken_back": 40,
    "mask": 100,
    "unmask": 200,
    "statutes": 1000,
    "keywords": 40,
    "headline": 200,
}
MOST_LINES = {"taken_back": 1000, "mask": 100, "unmask": 100, "keywords": 20}


@dataclass(frozen=True)
class Edits:
    """None leaves the suggestion as it is."""

    # The keys of the house style's changes that are not to be made.
    taken_back: tuple[str, ...] | None = None
    # Names to mask beside those found, and found ones to leave.
    mask: tuple[str, ...] | None = None
    unmask: tuple[str, ...] | None = None
    statutes: str | None = None
    keywords: tuple[str, ...] | None = None
    headline: str | None = None

    def as_json(self) -> dict[str, Any]:
        given = {name: value for name, value in asdict(self).items() if value is not None}
        return {name: list(value) if name in MOST_LINES else value for name, value in given.items()}


def read_edits(sent: object) -> Edits:
    if sent is None:
        return Edits()
    if not isinstance(sent, dict) or not sent.keys() <= LONGEST_LINE.keys():
        message = _("A gist's edits are an object with any of: %(names)s.")
        raise Refusal(message % {"names": ", ".join(LONGEST_LINE)})
    read: dict[str, Any] = {
        name: _read_lines(name, value) if name in MOST_LINES else _read_line(name, value)
        for name, value in sent.items()
        if value is not None
    }
    return Edits(**read)


def _read_lines(name: str, value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or len(value) > MOST_LINES[name]:
        message = _("%(name)s: give a list of at most %(most)d.")
        raise Refusal(message % {"name": _label(name), "most": MOST_LINES[name]})
    return tuple(dict.fromkeys(filter(None, (_read_line(name, one) for one in value))))


def _read_line(name: str, value: object) -> str:
    if not isinstance(value, str) or len(value) > LONGEST_LINE[name]:
        message = _("%(name)s: give text of at most %(most)d characters.")
        raise Refusal(message % {"name": _label(name), "most": LONGEST_LINE[name]})
    # No database stores a null character, or half of a surrogate pair.
    return " ".join(value.replace("\0", " ").encode(errors="replace").decode().split())


def _label(name: str) -> str:
    labels = {
        "mask": _("Names to mask"),
        "statutes": _("Statutes"),
        "keywords": _("Keywords"),
        "headline": _("Headline"),
    }
    return labels.get(name, name)
