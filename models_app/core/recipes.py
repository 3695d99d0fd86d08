"""Reads a recipe from text such as `baseline,context=5`. A recipe is a frozen dataclass."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from models_app.problems import Problem, gettext_noop

Recipe = TypeVar("Recipe")

_NOT_SETTINGS = ("name", "summary", "offered")
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def parse_recipe(written: str, recipes: Mapping[str, Recipe]) -> Recipe:
    """A name, then any settings to change: `baseline,encoder=/some/folder,context=5`."""
    name, *assignments = written.split(",")
    if name.strip() not in recipes:
        raise Problem(
            gettext_noop("There is no recipe called %(name)s. Choose from: %(names)s."),
            name=name,
            names=", ".join(recipes),
        )
    return _with_overrides(recipes[name.strip()], assignments)


def settings_of(recipe: Any) -> dict[str, Any]:
    """As JSON would give them back."""
    values = {field.name: getattr(recipe, field.name) for field in fields(recipe)}
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in values.items()
        if name not in _NOT_SETTINGS
    }


def _with_overrides(recipe: Recipe, assignments: Sequence[str]) -> Recipe:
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


def _value(written: str, hint: Any) -> Any:
    if get_origin(hint) is tuple:
        return tuple(_value(piece, get_args(hint)[0]) for piece in written.split("+") if piece)
    if choices := _choices(hint):
        return choices[written]
    if type(None) in get_args(hint):
        return None if written.lower() == "none" else _value(written, get_args(hint)[0])
    if hint is bool:
        return _FLAGS[written.lower()]
    if hint in (int, float):
        if not 0 <= (number := hint(written)) < math.inf:
            raise ValueError(written)
        return number
    return written


def _choices(hint: Any) -> dict[str, Any]:
    return {str(choice): choice for choice in get_args(hint)} if get_origin(hint) is Literal else {}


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
