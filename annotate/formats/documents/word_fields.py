"""Text that Word keeps only in the code of an EQ field, in .docx and RTF alike."""

import re

from annotate.formats.documents.numerals import numeral

OVERLAID = re.compile(r"\s*EQ\b.*?\\o\s*(?:\\a[a-z]\s*)?\((.*)\)\s*", re.IGNORECASE | re.DOTALL)
RAISED_OR_LOWERED = re.compile(r"\\s\s*\\(up|do)\s*-?\d*\s*\(([^()]*)\)", re.IGNORECASE)
LONGEST_CODE = 500


def field_text(code: str) -> str:
    """An enclosed character (圍繞字元), or the text under a ruby. Others save their result."""
    if len(code) > LONGEST_CODE or not (overlaid := OVERLAID.fullmatch(code)):
        return ""
    first, _, second = overlaid[1].partition(",")
    if RAISED_OR_LOWERED.match(second):
        return RAISED_OR_LOWERED.sub(r"\2", first + second)
    if first.strip() in ("○", "◯") and second.strip().isdecimal():
        return numeral(int(second), "decimalEnclosedCircle")
    if first.strip() in ("○", "◯", "□", "△", "◇"):
        return f"({second.strip()})"
    return second if RAISED_OR_LOWERED.match(first) else first + second
