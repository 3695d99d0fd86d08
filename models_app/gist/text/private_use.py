"""Characters of the courts' own font, which every other font draws as a box."""

import re

from models_app.gist.text.markers import PRIVATE_MARKERS

PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")
MISSING = "〔缺字〕"
# One such character, as it stands in a judgment or in a wording.
MISSING_CHARACTER = re.compile(rf"{PRIVATE_USE.pattern}|{MISSING}|〔U\+[0-9A-F]{{4,6}}〕")

_NUMERALS = [marker.rstrip("、") for marker in PRIVATE_MARKERS.values()]
# Read from the order in which judgments use them, and from the Court's own gists.
_READINGS = {
    **PRIVATE_MARKERS,
    **{chr(0xF67E - index): f"（{numeral}）" for index, numeral in enumerate(_NUMERALS)},
    **{chr(0xF584 - index): chr(ord("⑴") + index) for index in range(20)},
    **{chr(0xF6B1 + index): chr(ord("①") + index) for index in range(10)},
    "\uf4e8": "÷",
    "\uf4e9": "×",
}


def reading_at(text: str, position: int) -> str:
    """What to print for the private-use character there."""
    reading = _READINGS.get(text[position], MISSING)
    # A numeral that refers to an item, as in 不爭執事項三）, does not open one.
    if text[position + 1 : position + 2] in ("、", "，", "。", "）", ")", "至", "所"):
        return reading.rstrip("、")
    return reading


def code_point_label(character: str) -> str:
    return f"〔U+{ord(character):04X}〕"


def printable(text: str) -> str:
    return PRIVATE_USE.sub(lambda found: reading_at(text, found.start()), text)
