"""Rewrites RTF so that striprtf keeps what it would drop, and decodes Big5 and Shift JIS rightly.

The parts that need setting out come through it between marks, which are Unicode's noncharacters.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from annotate.formats import limits

MARKS = "".join(chr(0xFDD0 + at) for at in range(11))
FOOTNOTE, ENDNOTE, BOX, NUMBER, FIELD, END, HIDE, SHOW, IN_TABLE, CELL, ROW = list(MARKS)
PARTS = {
    "footnote": FOOTNOTE,
    "shptxt": BOX,
    "dptxbxtext": BOX,
    "listtext": NUMBER,
    "pntext": NUMBER,
    "fldinst": FIELD,
}
REWRITTEN = {
    # Text boxes are inside these.
    **dict.fromkeys(("shp", "shpgrp", "shpinst", "do"), ""),
    **dict.fromkeys(("page", "sect", "column"), "\\line "),
    "ftnalt": f"{{{ENDNOTE}}}",
    "intbl": f"{{{IN_TABLE}}}",
    "cell": f"{{{CELL}}}",
    "row": f"{{{ROW}}}",
    "nestcell": "{ }",
}
SKIPPED = {"pict", "objdata", "shprslt", "themedata", "datastore", "stylesheet", "fonttbl"}
UNNAMED_FONT = "99999"
TOKEN = re.compile(
    r"(?:\\\*\s*)?\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|(?P<brace>[{}])"
    r"|(?P<text>(?:[^\\{}]++|\\'[0-9a-fA-F]{2}|\\[\\{}])++)|\\.",
    re.DOTALL,
)
BYTE = re.compile(r"\\'([0-9a-fA-F]{2})|\\?([^\r\n])")
IS_NOT_ASCII = re.compile(r"[\x80-\xff]|\\'")


@dataclass
class _Group:
    closing: str = ""
    is_skipped: bool = False
    is_font_table: bool = False
    # Which of \v and \deleted are on.
    hiding: frozenset[str] = frozenset()


class Marker:
    def __init__(self) -> None:
        self.groups = [_Group()]
        self.charsets: dict[str, str] = {}
        self.font = self.default_font = "0"
        self.is_for_double_bytes = False

    def marked(self, rtf: str) -> str:
        """`rtf` has a character for each byte. Raises ValueError if it is cut off."""
        body = "".join(self._pieces(rtf))
        # Where no font is named, a Western default yields to the document's code page.
        if (charset := self.charsets.get(self.default_font, "0")) != "0":
            self.charsets[UNNAMED_FONT] = charset
        fonts = "".join(f"{{\\f{font}\\fcharset{one} x;}}" for font, one in self.charsets.items())
        return f"{{{{\\fonttbl{fonts}}}{body}}}"

    def _pieces(self, rtf: str) -> Iterator[str]:
        at = 0
        while token := TOKEN.match(rtf, at):
            at, group = token.end(), self.groups[-1]
            if token["brace"]:
                yield self._open() if token["brace"] == "{" else self._close()
                if len(self.groups) == 1:
                    return
            elif token["word"] == "bin":
                at += max(int(token["number"] or 0), 0)
            elif group.is_font_table:
                self._note_font(token["word"], token["number"])
            elif not group.is_skipped:
                yield self._word(token) if token["word"] else _text(token)
        raise ValueError("It is cut off")

    def _open(self) -> str:
        if len(self.groups) > limits.MAX_RTF_DEPTH:
            raise ValueError("It is nested too deeply")
        self.groups.append(replace(self.groups[-1], closing=""))
        return "{"

    def _close(self) -> str:
        group = self.groups.pop()
        return group.closing + "}" + _change(group.hiding, self.groups[-1].hiding)

    def _note_font(self, word: str | None, number: str | None) -> None:
        if word == "f" and number:
            self.font = number
        elif word == "fcharset" and number and number.isdecimal():
            # Symbols are single bytes, whatever the document's code page.
            self.charsets[self.font] = "77" if number == "2" else number

    def _word(self, token: re.Match[str]) -> str:
        word, number, group = token["word"], token["number"], self.groups[-1]
        was_for_double_bytes, self.is_for_double_bytes = self.is_for_double_bytes, word == "dbch"
        if word in SKIPPED:
            group.is_skipped, group.is_font_table = True, word == "fonttbl"
            return ""
        if word in PARTS:
            group.closing += f"{{{END}}}"
            return f"{{{PARTS[word]}}}"
        if word in ("v", "deleted", "plain"):
            return self._hide_or_show(word, is_on=number != "0")
        if word == "deff":
            self.default_font = number or "0"
            return f"\\f{UNNAMED_FONT} "
        if word == "af" and was_for_double_bytes:
            return f"\\f{number or 0} "
        return REWRITTEN.get(word, token[0].rstrip(" ") + " ")

    def _hide_or_show(self, word: str, *, is_on: bool) -> str:
        group = self.groups[-1]
        before = group.hiding
        if word == "plain":
            group.hiding = frozenset()
            return f"\\f{UNNAMED_FONT} {_change(before, group.hiding)}"
        group.hiding = before | {word} if is_on else before - {word}
        return _change(before, group.hiding)


def _change(before: frozenset[str], after: frozenset[str]) -> str:
    return "" if bool(before) == bool(after) else f"{{{HIDE if after else SHOW}}}"


def _text(token: re.Match[str]) -> str:
    """All in escapes, since a character's second byte may be written as a letter or a backslash."""
    if not token["text"] or not IS_NOT_ASCII.search(token[0]):
        return token[0]
    return "".join(
        f"\\'{code or format(ord(sign), '02x')}" for code, sign in BYTE.findall(token[0])
    )
