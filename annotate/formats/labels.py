"""Who gave which label to which item, from JSON or a table."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache, partial
from pathlib import Path

from annotate.formats.reading import read_records
from annotate.formats.rows import Row
from annotate.formats.sources import EITHER
from annotate.formats.tables import named_rows
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress, silent

WHOLE_NUMBER = re.compile(r"([+-]?\d+)[.,]0{1,2}")
SCIENTIFIC = re.compile(r"-?\d(\.\d{1,20})?e\+\d\d")
# What pandas, R and look-up formulas leave where an item's name was lost.
NO_ITEM = {"", "nan", "na", "n/a", "#n/a"}
SPREADSHEET_ERROR = re.compile(r"#(ref!|value!|div/0!|name\?|num!|null!|spill!|calc!)")


@dataclass(frozen=True, slots=True)
class LabelRecord:
    """Every field is folded. `label` is empty where the person gave none."""

    item: str
    annotator: str
    label: str
    cluster: str
    place: str


def read_labels(
    path: Path, name: str, progress: Progress = silent
) -> Iterator[LabelRecord | Problem]:
    rows = partial(named_rows, needed=("item", "annotator", "label"))
    return read_records(path, name, progress, EITHER, rows, _label)


@lru_cache(maxsize=1024)
def fold(written: str) -> str:
    """The same for `Yes` and ` ｙｅｓ.`, or `1` and `1.0`: spreadsheets and typists mix them."""
    text = " ".join(unicodedata.normalize("NFKC", written).casefold().replace("−", "-").split())
    text = text.rstrip(".。")
    if SCIENTIFIC.fullmatch(text):
        text = f"{Decimal(text).normalize():f}"
    number = WHOLE_NUMBER.fullmatch(text)
    return number[1] if number else text


def _label(row: Row) -> LabelRecord:
    item, annotator = (fold(row.word(name, required=True)) for name in ("item", "annotator"))
    label = fold(row.word("label", required="label" not in row.fields))
    cluster = fold(row.word("cluster"))
    if item in NO_ITEM:
        raise Problem(gettext_noop("%(place)s: the row names no item."), place=row.place)
    for value in (item, annotator, label, cluster):
        if SPREADSHEET_ERROR.fullmatch(value):
            raise Problem(
                gettext_noop("%(place)s: a cell holds the spreadsheet error %(error)s"),
                place=row.place,
                error=value.upper(),
            )
    return LabelRecord(item, annotator, label, cluster, row.place)
