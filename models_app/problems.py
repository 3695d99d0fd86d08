"""Errors meant for people, from code that cannot import Django's translation."""

from collections.abc import Callable
from typing import Any


def gettext_noop(message: str) -> str:
    """Mark a message for `makemessages`; the page that shows it translates it."""
    return message


def note(template: str, **values: str | int | float) -> dict[str, Any]:
    """A message as JSON, so that it can be stored now and translated for each reader later."""
    return {"template": template, "values": values}


def spell_out(stored: dict[str, Any], translate: Callable[[str], str] = str) -> str:
    return translate(stored["template"]) % stored["values"]


class Problem(Exception):
    """Something that the person can mend, as a marked template and the values to fill it."""

    def __init__(self, template: str, **values: str | int | float) -> None:
        self.note = note(template, **values)
        super().__init__(spell_out(self.note))


class Notice(Problem):
    """Why something was left out, where nobody can mend it. It is told, and is no failure."""
