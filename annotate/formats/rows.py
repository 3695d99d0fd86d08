"""One record of a JSON file or a table, and checked access to its fields."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple

from annotate.formats import limits
from annotate.formats.sources import UNDECODED
from models_app.problems import Problem, gettext_noop

# For each field, the column that a person chose for it.
Columns = Mapping[str, str]
UNCHOSEN: Columns = MappingProxyType({})
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# Other names that people give to a field.
SYNONYMS = {
    "編號": "id",
    "jid": "id",
    "全文": "text",
    "本文": "text",
    "jfull": "text",
    "裁判全文": "text",
    "內容": "text",
    "テキスト": "text",
    "法院": "court",
    "日期": "date",
    "裁判日期": "date",
    "案由": "title",
    "裁判案由": "title",
    "字號": "number",
    "案號": "number",
    "裁判字號": "number",
    "要旨": "gist",
    "裁判要旨": "gist",
    "原因": "cause",
    "結果": "effect",
    "接続詞": "connective",
    "item_id": "item",
    "項目": "item",
    "annotator_id": "annotator",
    "rater": "annotator",
    "coder": "annotator",
    "標註者": "annotator",
    "アノテーター": "annotator",
    "_annotator_id": "annotator",
    "担当者": "annotator",
    "担当": "annotator",
    "作業者": "annotator",
    "判定者": "annotator",
    "評定者": "annotator",
    "標註人": "annotator",
    "標記者": "annotator",
    "標籤": "label",
    "ラベル": "label",
    "判定": "label",
}
# What some reader takes, or Riyu and the tools that it reads write about a row.
_KNOWN_FIELDS = re.compile(
    "id|item|cluster|source(_id)?|text|sentence|(cause|connective|effect)(_span)?"
    "|gist|official|citation|court|case_type|number|date|title|year|word"
    "|j(fullx|date|title|year|case|no|pdf)|evaluation_(set|size|labellers)"
    "|annotator|labelled_by|agreed|labels?|causal|not_causal_reason|choice|cats|spans|entities|relations"
    "|wording|edits|statutes|keywords|headline|names|comments?|unsure|seconds|probability"
    "|annotation_id|lead_time|created_at|updated_at|agreement|history"
    "|tokens|options|config|meta|_(input_hash|task_hash|session_id|view_id|timestamp|is_binary)"
    # Fields that a reader has made.
    "|(person|ignored|control|uploaded_as|from_above|official|answered|question):.*"
)


def spelling(written: str) -> str:
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", written).strip().casefold())


@lru_cache(maxsize=1024)
def field_name(written: str) -> str:
    # A header's quotation marks are still there when a space stands before them.
    name = spelling(written).strip('"')
    return SYNONYMS.get(name, name)


@lru_cache(maxsize=1024)
def is_known_field(name: str) -> bool:
    return bool(_KNOWN_FIELDS.fullmatch(name))


def with_chosen(row: "Row", columns: Columns) -> dict[str, Any]:
    """A field for which an empty name was chosen is left out."""
    fields, written = row.fields, {spelling(key): name for name, key in row.headers.items()}
    given = {
        name: written.get(spelling(column)) or field_name(column) if column else None
        for name, column in columns.items()
    }
    taken = {*given, *given.values()}
    kept = {name: value for name, value in fields.items() if name not in taken}
    return kept | {name: fields[old] for name, old in given.items() if old and old in fields}


class Cells(NamedTuple):
    """A row of a table, before its columns have names."""

    place: str
    values: list[str]


@dataclass(frozen=True)
class Row:
    place: str
    fields: dict[str, Any]
    # Each field's header or key, as it was written.
    headers: Mapping[str, str] = field(default_factory=dict)
    # The fields before any reader made something of them.
    as_written: Mapping[str, Any] = field(default_factory=dict)
    # Whether it is a table's.
    is_cells: bool = False

    def text(self, name: str, required: bool = True) -> str:
        """A field that holds running text, exactly as given."""
        value = self.fields.get(name)
        if value is not None and not isinstance(value, str):
            raise self._wrong_type(name)
        return self._checked(name, value or "", required, limits.MAX_TEXT_CHARACTERS)

    def word(self, name: str, required: bool = False) -> str:
        """A short field such as an id, which may have been written as a number."""
        value = self.fields.get(name)
        if isinstance(value, list | dict):
            raise self._wrong_type(name)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        word = "" if value is None else str(value).strip()
        most = limits.MAX_ID_CHARACTERS if name == "id" else limits.MAX_FIELD_CHARACTERS
        return self._checked(name, word, required, most)

    def checked_word(self, name: str, word: str) -> str:
        return self._checked(name, word, True, limits.MAX_FIELD_CHARACTERS)

    def key(self) -> str | int:
        """What output calls the row: its id, still a number if it was one, or else its place."""
        value = self.fields.get("id")
        return value if type(value) is int else self.word("id") or self.place

    def _checked(self, name: str, value: str, required: bool, limit: int) -> str:
        if required and name not in self.fields:
            raise Problem(
                gettext_noop('%(place)s: there is no "%(field)s" field.'),
                place=self.place,
                field=name,
            )
        if required and not value.strip():
            raise Problem(
                gettext_noop('%(place)s: "%(field)s" is empty.'), place=self.place, field=name
            )
        if len(value) > limit:
            raise Problem(
                gettext_noop('%(place)s: "%(field)s" is longer than %(limit)s characters.'),
                place=self.place,
                field=name,
                limit=f"{limit:,}",
            )
        require_storable(value, self.place)
        return value

    def _wrong_type(self, name: str) -> Problem:
        return Problem(
            gettext_noop('%(place)s: "%(field)s" must be a string.'), place=self.place, field=name
        )


def require_storable(text: str, place: str) -> None:
    found = UNSTORABLE.search(text)
    if not found:
        return
    if found.group() == UNDECODED:
        raise undecoded(place)
    raise Problem(
        gettext_noop("%(place)s: the text holds %(code)s, which is not a character of any text."),
        place=place,
        code=f"U+{ord(found.group()):04X}",
    )


def undecoded(place: str) -> Problem:
    return Problem(
        gettext_noop(
            "%(place)s: a character is cut off, or is not in the encoding of the rest of the file. "
            "Save the file again as UTF-8."
        ),
        place=place,
    )
