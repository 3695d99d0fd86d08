"""Changes a recipe's settings from text such as `context=5,encoder=/some/folder`."""

import math
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from models_app.problems import Problem, gettext_noop

Settings = TypeVar("Settings")

_NOT_SETTINGS = ("name", "summary", "offered")
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def settings_of(recipe: Any) -> dict[str, Any]:
    """As JSON would give them back."""
    values = {field.name: getattr(recipe, field.name) for field in fields(recipe)}
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in values.items()
        if name not in _NOT_SETTINGS
    }


def overridden(recipe: Settings, assignments: Sequence[str]) -> Settings:
    known, types = settings_of(recipe), get_type_hints(type(recipe))
    changes = {}
    for assignment in assignments:
        name, equals, written = (piece.strip() for piece in assignment.partition("="))
        if name not in known or not equals:
            raise Problem(
                gettext_noop("“%(given)s” is not NAME=VALUE with one of these names: %(names)s."),
                given=assignment,
                names=", ".join(known),
            )
        try:
            changes[name] = _value(written, types[name])
        except (ValueError, KeyError) as error:
            raise Problem(
                gettext_noop("%(name)s cannot be “%(given)s”. It takes a value like %(usual)s."),
                name=name,
                given=written,
                usual=" / ".join(_choices(types[name])) or _written(known[name]),
            ) from error
    return replace(recipe, **changes)  # type: ignore[type-var]


def _value(written: str, kind: Any) -> Any:
    if get_origin(kind) is tuple:
        return tuple(_value(piece, get_args(kind)[0]) for piece in written.split("+") if piece)
    if choices := _choices(kind):
        return choices[written]
    if type(None) in get_args(kind):
        return None if written.lower() == "none" else _value(written, get_args(kind)[0])
    if kind is bool:
        return _FLAGS[written.lower()]
    if kind in (int, float):
        if not 0 <= (number := kind(written)) < math.inf:
            raise ValueError(written)
        return number
    return written


def _choices(kind: Any) -> dict[str, Any]:
    return {str(choice): choice for choice in get_args(kind)} if get_origin(kind) is Literal else {}


def _written(value: Any) -> str:
    return "+".join(map(str, value)) if isinstance(value, list) else str(value).lower()


def require_within(recipe: Any, **ranges: tuple[float, float]) -> None:
    for name, (least, most) in ranges.items():
        if not least <= getattr(recipe, name) <= most:
            raise Problem(
                gettext_noop("%(name)s must be from %(least)s to %(most)s."),
                name=name,
                least=least,
                most=most,
            )
