"""A court's name as people type it, and as the Judicial Yuan's open data writes it."""

import re

from models_app.gist.law.cases import CASE_TYPES
from models_app.gist.text.dates import squeeze

_TYPES = {chinese: name for name, chinese in CASE_TYPES.items()} | {"家事": "civil"}
# As in 最高法院刑事 and 竹北簡易庭(含竹東)民事: the name of a folder, or a cell of a list.
_WITH_TYPE = re.compile(rf"(.*?)(?:\([^()]*\))?({'|'.join(_TYPES)})?", re.S)
_SHORT_FORMS = {"台": "臺", "地院": "地方法院", "高分院": "分院", "高院": "高等法院"}


def court_and_case_type(written: str) -> tuple[str, str]:
    """The case type is empty unless it follows the name."""
    name = squeeze(written)
    for short, full in _SHORT_FORMS.items():
        name = name.replace(short, full)
    found = _WITH_TYPE.fullmatch(name)
    assert found
    return found[1], _TYPES.get(found[2], "")


def is_division(court: str) -> bool:
    """The open data files 板橋簡易庭 under that name, and its judgments name its court."""
    return court.endswith("庭")


def is_called(court: str, name: str) -> bool:
    """By the end of its name: 臺北地方法院 is one court, and 地方法院 is all of that level."""
    return bool(name) and court.endswith(name)
