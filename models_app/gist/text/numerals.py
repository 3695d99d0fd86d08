"""The value of a number however it is spelt: 12, 十二, 一二, 壹拾貳, 3萬5,000, 1.5億."""

import re
from fractions import Fraction

_DIGITS = {
    character: str(value)
    for value, spellings in enumerate(
        ["零〇○OΟ", "一壹", "二貳兩", "三參叁", "四肆", "五伍", "六陸", "七柒", "八捌", "九玖"]
    )
    for character in spellings
}
_SMALL = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
_LARGE = {"萬": 10**4, "億": 10**8}
_MULTIPLIERS = "".join([*_SMALL, *_LARGE])
_TO_ARABIC = str.maketrans({**_DIGITS, "廿": "2十", "卅": "3十", "點": ".", ",": None})

CHARACTERS = frozenset([*_DIGITS, *_MULTIPLIERS, *"廿卅0123456789"])
_CHINESE = "".join(_DIGITS) + _MULTIPLIERS + "廿卅"
_ARABIC = r"[0-9]{1,30}+(?:,[0-9]{3}(?![0-9])){0,9}+(?:\.[0-9]{1,30}+)?+"
# ○ also masks names, so no number starts with it. Typists put 0 in its place, as in 一0一.
NUMBER = (
    rf"(?:{_ARABIC}(?:[{_MULTIPLIERS}]{{1,2}}+(?:零?{_ARABIC})?+){{0,8}}+"
    rf"|(?![〇○OΟ0])[{_CHINESE}0]{{1,30}}+(?:點[{''.join(_DIGITS)}]{{1,9}}+[萬億]?+)?+)"
)
_PIECE = re.compile(rf"[0-9]+(?:\.[0-9]+)?|[{_MULTIPLIERS}]")


def value_of(written: str) -> Fraction:
    """Read anything that NUMBER matches."""
    total = group = pending = Fraction(0)
    for piece in _PIECE.findall(written.translate(_TO_ARABIC)):
        if piece in _SMALL:
            group, pending = group + (pending or 1) * _SMALL[piece], Fraction(0)
        elif piece in _LARGE:
            total += (group + pending or 1) * _LARGE[piece]
            group = pending = Fraction(0)
        else:
            pending = Fraction(piece)
    return total + group + pending
