"""The numbers of automatic lists. Each format goes by Word's name for it."""

from collections.abc import Callable
from functools import partial
from string import ascii_lowercase
from unicodedata import normalize

STEMS, BRANCHES = "甲乙丙丁戊己庚辛壬癸", "子丑寅卯辰巳午未申酉戌亥"
DIGITS = "一二三四五六七八九"
AIUEO = "ｱｲｳｴｵｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾅﾆﾇﾈﾉﾊﾋﾌﾍﾎﾏﾐﾑﾒﾓﾔﾕﾖﾗﾘﾙﾚﾛﾜｦﾝ"
IROHA = "ｲﾛﾊﾆﾎﾍﾄﾁﾘﾇﾙｦﾜｶﾖﾀﾚｿﾂﾈﾅﾗﾑｳヰﾉｵｸﾔﾏｹﾌｺｴﾃｱｻｷﾕﾒﾐｼヱﾋﾓｾｽﾝ"
ROMAN = {
    **{"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40},
    **{"X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1},
}
LARGEST = 9_999


def numeral(number: int, format_name: str) -> str:
    """In plain digits where the format is unknown, or has no such number."""
    if format_name == "none":
        return ""
    return FORMATS.get(format_name, str)(number) if 0 < number <= LARGEST else str(number)


def _run(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


def _listed(signs: str, beyond: str, number: int) -> str:
    return signs[number - 1] if number <= len(signs) else beyond.format(number)


def _cycled(signs: str, number: int) -> str:
    return signs[(number - 1) % len(signs)]


def _digit_by_digit(digits: str, number: int) -> str:
    return "".join(digits[int(digit)] for digit in str(number))


def _counted(digits: str, units: str, gap: str, number: int) -> str:
    """一百零一 and 一百一十 where a gap is spoken, as in Chinese; otherwise 百一 and 百十."""
    words = ""
    for place, digit in zip(range(3, -1, -1), map(int, f"{number:04}"), strict=True):
        if digit:
            is_one_unsaid = digit == 1 and place and (not gap or (place == 1 and not words))
            words += ("" if is_one_unsaid else digits[digit - 1]) + ("", *units)[place]
        elif words and number % 10**place:
            words = words.removesuffix(gap) + gap
    return words


def _counted_below_100(number: int) -> str:
    if number < 100:
        return _counted(DIGITS, "十百千", "零", number)
    return _digit_by_digit(f"○{DIGITS}", number)


def _letter(number: int) -> str:
    return _cycled(ascii_lowercase, number) * ((number - 1) // len(ascii_lowercase) + 1)


def _roman(number: int) -> str:
    letters = ""
    for sign, value in ROMAN.items():
        times, number = divmod(number, value)
        letters += sign * times
    return letters


def _ordinal(number: int) -> str:
    endings = {} if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


# Past the last sign a number is bracketed, so that it cannot run into an amount.
_circled = partial(_listed, _run("①", "⑳") + _run("㉑", "㉟") + _run("㊱", "㊿"), "({})")
_full_width = partial(_digit_by_digit, _run("０", "９"))
FORMATS: dict[str, Callable[[int], str]] = {
    "decimalZero": "{:02}".format,
    "numberInDash": "- {} -".format,
    "ordinal": _ordinal,
    "decimalFullWidth": _full_width,
    "decimalFullWidth2": _full_width,
    "decimalEnclosedCircle": _circled,
    "decimalEnclosedCircleChinese": _circled,
    "decimalEnclosedParen": partial(_listed, _run("⑴", "⒇"), "({})"),
    "decimalEnclosedFullstop": partial(_listed, _run("⒈", "⒛"), "{}."),
    "ideographEnclosedCircle": partial(_listed, _run("㈠", "㈩"), "({})"),
    "ideographTraditional": partial(_listed, STEMS, "{}"),
    "ideographZodiac": partial(_listed, BRANCHES, "{}"),
    "ideographZodiacTraditional": lambda number: _cycled(STEMS, number) + _cycled(BRANCHES, number),
    "ideographDigital": partial(_digit_by_digit, f"〇{DIGITS}"),
    "japaneseDigitalTenThousand": partial(_digit_by_digit, f"〇{DIGITS}"),
    "taiwaneseDigital": partial(_digit_by_digit, f"○{DIGITS}"),
    "taiwaneseCounting": _counted_below_100,
    "chineseCounting": _counted_below_100,
    "taiwaneseCountingThousand": partial(_counted, DIGITS, "十百千", "零"),
    "chineseCountingThousand": partial(_counted, DIGITS, "十百千", "〇"),
    "japaneseCounting": partial(_counted, DIGITS, "十百千", ""),
    "ideographLegalTraditional": partial(_counted, "壹貳參肆伍陸柒捌玖", "拾佰仟", "零"),
    "chineseLegalSimplified": partial(_counted, "壹贰叁肆伍陆柒捌玖", "拾佰仟", "零"),
    "japaneseLegal": partial(_counted, "壱弐参四伍六七八九", "拾百阡", ""),
    "aiueo": partial(_cycled, AIUEO),
    "aiueoFullWidth": partial(_cycled, normalize("NFKC", AIUEO)),
    "iroha": partial(_cycled, IROHA),
    "irohaFullWidth": partial(_cycled, normalize("NFKC", IROHA)),
    "lowerLetter": _letter,
    "upperLetter": lambda number: _letter(number).upper(),
    "lowerRoman": lambda number: _roman(number).lower(),
    "upperRoman": _roman,
}
