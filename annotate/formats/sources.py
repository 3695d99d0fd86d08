"""An opened input file: its opening, to tell its format by, and its lines of text."""

import codecs
import io
import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from charset_normalizer import from_bytes

from annotate.formats import limits
from annotate.formats.streams import Unpacked
from models_app.problems import Problem, gettext_noop

# The fewer the candidates, the surer the choice on a short file. EUC-JP stands with Chinese
# because Japanese in it would otherwise pass as Big5.
CHINESE = ["utf_8", "utf_16", "cp950", "euc_jp"]
JAPANESE = ["utf_8", "utf_16", "cp932", "euc_jp"]
EITHER = [*CHINESE, "cp932"]
# By default the library turns down text with box-drawn tables or many brackets as noise.
NOISE_ALLOWED = 10.0
HEAD_BYTES = 240_000
# A RAR or a 7z comes this far only through a pipe, or inside a .gz file.
ARCHIVES = {b"Rar!": "RAR", b"7z\xbc\xaf": "7z", b"\xfd7zXZ": "xz", b"BZh9": "bzip2"}
SIGNATURES = {
    b"%PDF": "PDF",
    b"PK\x03\x04": "Office",
    b"\xd0\xcf\x11\xe0": "Word/Excel 97",
    b"{\\rtf": "RTF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"GIF8": "GIF",
    b"II*\0": "TIFF",
    b"MM\0*": "TIFF",
    **ARCHIVES,
}
# HTML lets a page leave out <html> and <head>, and a copied part of one starts anywhere.
OPENING_TAGS = (
    "html|head|body|meta|title|link|base|style|script|noscript|div|table|tbody|tr|td|span|pre|p|br"
    "|hr|h[1-6]|main|article|section|header|nav|form|center|font|ul|ol|dl|img|a|b|strong"
)
MARKUP = re.compile(rf"\s*<(!doctype|!--|\?xml|({OPENING_TAGS})[\s/>])", re.IGNORECASE)
# No decoded text holds a lone surrogate, so one can stand for bytes that did not decode.
UNDECODED = "\udfff"
codecs.register_error("riyu.mark", lambda error: (UNDECODED, error.end))


class Source:
    def __init__(self, raw: Unpacked, encodings: list[str], columns: Mapping[str, str]) -> None:
        self.raw, self.name, self.encodings, self.columns = raw, raw.name, encodings, columns
        self.stream = io.BufferedReader(raw, HEAD_BYTES)
        self.head = self.stream.peek(HEAD_BYTES)

    @cached_property
    def encoding(self) -> str:
        for signature, file_type in SIGNATURES.items():
            if self.head.startswith(signature) and signature in ARCHIVES:
                raise Problem(
                    gettext_noop("%(file)s is packed as %(kind)s. Unpack it, and add the files."),
                    file=self.name,
                    kind=file_type,
                )
            if self.head.startswith(signature):
                raise Problem(
                    gettext_noop(
                        "%(file)s is a %(kind)s file, which Riyu does not read here. "
                        "Save it as plain text, or as CSV if it is a table."
                    ),
                    file=self.name,
                    kind=file_type,
                )
        if _opens_as_utf8(self.head):
            return "utf_8"
        content = self.head + self.raw.peek_rest(limits.MAX_NON_UTF8_BYTES)
        if len(content) > limits.MAX_NON_UTF8_BYTES:
            raise Problem(
                gettext_noop(
                    "%(file)s is not UTF-8, and is larger than %(limit)s MB. "
                    "Save it again as UTF-8, or split it."
                ),
                file=self.name,
                limit=limits.MAX_NON_UTF8_BYTES // limits.MEGABYTE,
            )
        best = from_bytes(content, cp_isolation=self.encodings, threshold=NOISE_ALLOWED).best()
        # Where nothing fits it may be damaged UTF-8, whose good rows can still be read.
        return best.encoding if best else "utf_8"

    @property
    def is_text(self) -> bool:
        return not self.head.startswith(tuple(SIGNATURES))

    @property
    def is_markup(self) -> bool:
        return self.is_text and bool(MARKUP.match(self._decoded_head))

    @cached_property
    def _decoded_head(self) -> str:
        return self.head.decode(self.encoding, "riyu.mark").lstrip("\ufeff")

    @cached_property
    def opening(self) -> str:
        """The start of the text. Refuses a file that holds no text to read."""
        text = self._decoded_head
        if not text.strip() and len(self.head) < HEAD_BYTES:
            raise self.raw.fault or Problem(gettext_noop("%(file)s is empty."), file=self.name)
        if "\0" in text[:8] or (text.count("\0") + text.count(UNDECODED)) * 10 > len(text):
            raise self.raw.fault or self._not_text()
        if text.startswith("-DOCSTART-"):
            raise Problem(
                gettext_noop(
                    "%(file)s is in CoNLL format, which has neither the texts as they were nor "
                    "who labelled them. Export it as JSON."
                ),
                file=self.name,
            )
        if self.is_markup:
            raise Problem(
                gettext_noop(
                    "%(file)s is a web page (HTML or XML), which Riyu does not read here. "
                    "Copy its text into a plain text file."
                ),
                file=self.name,
            )
        return text

    def lines(self) -> Iterator[str]:
        """Each line with its own line ending."""
        text = io.TextIOWrapper(self.stream, self.encoding, "riyu.mark", newline="")
        # Files that were joined end to end have a byte-order mark at each joint.
        while line := text.readline(limits.MAX_HELD_CHARACTERS).lstrip("\ufeff"):
            if len(line) >= limits.MAX_HELD_CHARACTERS - 1:
                raise self._too_much(limits.MAX_HELD_CHARACTERS)
            if self.raw.fault and not line.endswith(("\n", "\r")):
                break
            yield line
        if self.raw.fault:
            raise self.raw.fault

    def whole(self, limit: int) -> str:
        text = io.StringIO(newline="")
        for line in self.lines():
            text.write(line)
            if text.tell() > limit:
                raise self._too_much(limit)
        return text.getvalue()

    def _too_much(self, limit: int) -> Problem:
        return Problem(
            gettext_noop(
                "%(file)s holds more than %(limit)s characters in one piece. "
                "Split it, or save it as JSON Lines with one text a line."
            ),
            file=self.name,
            limit=f"{limit:,}",
        )

    def _not_text(self) -> Problem:
        return Problem(
            gettext_noop(
                "%(file)s is not readable text: it is binary, cut off inside a character, or in "
                "another language's encoding. Save it again as UTF-8."
            ),
            file=self.name,
        )


def _opens_as_utf8(head: bytes) -> bool:
    """Short UTF-8 can be valid Shift JIS too, and the library may score it better as that."""
    try:
        codecs.getincrementaldecoder("utf_8")().decode(head)
    except UnicodeDecodeError:
        return False
    return True
