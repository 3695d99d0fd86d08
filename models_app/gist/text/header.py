"""The labelled lines that a search site or a compilation sets above a judgment."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice, takewhile

from models_app.gist.text.dates import read_date, squeeze
from models_app.gist.text.lines import INKED_LINE
from models_app.gist.text.sentences import CLOSERS, STOPS
from models_app.gist.text.titles import TITLE
from models_app.spans import Span

_FIELDS = {
    "number": "裁判字號 判決字號 裁定字號 判例字號 裁判案號",
    "court": "裁判法院",
    "date": "裁判日期 判決日期 裁定日期",
    "title": "裁判案由 案由摘要 案由",
    "gist": "裁判要旨 判決要旨 裁定要旨 判例要旨 要旨",
    "statutes": "相關法條 參考法條",
    "source": "資料來源 歷審裁判 原分案號 編註",
    "text": "裁判全文 裁判內文 全文內容 全文",
}
_FIELD_OF = {label: name for name, labels in _FIELDS.items() for label in labels.split()}
LABELS = sorted(_FIELD_OF, key=len, reverse=True)
_GAP = r"[^\S\r\n]*+"
_LABEL = re.compile(
    rf"[【\[]?{_GAP}(?P<label>{'|'.join(_GAP.join(label) for label in _FIELD_OF)}){_GAP}"
    rf"(?P<mark>[】\]]{_GAP}[：:︰﹕]?|[：:︰﹕])?{_GAP}"
)
_JUDGMENT_BEGINS = re.compile(
    "(?:主文|理由|事實|事實及理由):?"
    "|(?:再?抗告人|上訴人|再審原告|原告|聲請人|公訴人|被告)[^,。;、]{0,16}"
)
_PREAMBLE = re.compile("(?:上列|右列?)[^,。]{0,12}?(?:因|間)")
_PROSE = re.compile("[，。；,]")
_ARTICLE = re.compile(r"第[^，。]{1,30}?條")
# Whether a line that stands below its label can be that label's value.
_FITS: dict[str, Callable[[str], object]] = {
    "number": re.compile(r"\d|第.+號").search,
    "court": re.compile("法[院庭]").search,
    "date": read_date,
    "title": lambda line: "。" not in line and not read_date(line),
    "source": lambda line: not (_PROSE.search(line) or _ARTICLE.search(line)),
    "statutes": lambda line: _ARTICLE.search(line) and "，" not in line,
    "text": lambda line: False,
}
# A site's menu or a list's title may stand first.
_MOST_LINES_ABOVE = 30
_LONGEST_VALUE = 200
_MOST_LINES = 1000


@dataclass(frozen=True)
class Header:
    """Whatever it does not give is empty. The judgment itself starts at `end`."""

    end: int = 0
    number: str = ""
    court: str = ""
    date: str = ""
    title: str = ""
    gist: str = ""


@dataclass
class _Entry:
    """A label, or several one under another, and the lines that follow."""

    names: list[str]
    end: int
    rows: list[Span] = field(default_factory=list)
    # Whether the first row is on the last label's own line.
    is_inline: bool = False


def label_at(text: str, start: int, end: int) -> tuple[str, int] | None:
    """The field that this line is labelled with, and where its value starts."""
    if not (found := _LABEL.match(text, start, end)):
        return None
    label = "".join(found["label"].split())
    name, value = _FIELD_OF[label], text[found.end() : min(end, found.end() + _LONGEST_VALUE)]
    # With its colon missing, a label is told from prose by what follows it.
    is_bare = name in ("number", "date", "title") and len(label) == 4 and "，" not in value
    # Copied from a table, it has a tab or a space in place of the colon.
    is_set_off = name in ("gist", "statutes", "source", "text") and found[0][-1].isspace()
    if found["mark"] or not value or is_set_off or (is_bare and _FITS[name](value)):
        return name, found.end()
    return None


def read_header(text: str) -> Header:
    values, end = labelled_values(text)
    if not (values.keys() & {"number", "date"} or ("gist" in values and _title_follows(text, end))):
        return Header()
    wanted = ("number", "court", "date", "title", "gist")
    return Header(end, **{name: values.get(name, "") for name in wanted})


def labelled_values(text: str) -> tuple[dict[str, str], int]:
    """What the labels that open a text say, by field, and where that ends."""
    values: dict[str, str] = {}
    end = 0
    for entry in _entries(text):
        end = entry.end
        for name, rows in _share_rows(text, entry):
            value = text[rows[0][0] : rows[-1][1]]
            known = values.setdefault(name, value)
            if name == "gist" and known != value:
                values[name] = f"{known}\n{value}"
            end = max(end, rows[-1][1])
    return values, end


def _title_follows(text: str, start: int) -> bool:
    below = (row[0] for row in islice(INKED_LINE.finditer(text, start), _MOST_LINES_ABOVE))
    return any(map(_is_title, takewhile(lambda line: "。" not in line, below)))


def _entries(text: str) -> list[_Entry]:
    entries: list[_Entry] = []
    above = ""
    for count, row in zip(range(_MOST_LINES), INKED_LINE.finditer(text), strict=False):
        if label := label_at(text, *row.span()):
            name, value_start = label
            is_stacked = bool(entries) and not entries[-1].rows
            is_inline = value_start < row.end()
            # Labels in mid-line show that the text has lost its line breaks.
            if is_inline and name != "gist" and row.end() - value_start > _LONGEST_VALUE:
                break
            names = entries.pop().names if is_stacked and not is_inline else []
            rows = [(value_start, row.end())] * is_inline
            entries.append(_Entry([*names, name], value_start, rows, is_inline))
            if name == "text" and not names:
                break
        elif _begins_judgment(row[0], above):
            break
        elif entries:
            entries[-1].rows.append(row.span())
        elif count >= _MOST_LINES_ABOVE or "。" in row[0]:
            break
        above = row[0]
    return entries


def _is_title(line: str) -> bool:
    bare = squeeze(line[:_LONGEST_VALUE])
    if not (title := TITLE.match(bare)):
        return False
    return title.end() == len(bare) or bool(title["number"] and len(line) > _LONGEST_VALUE)


def _begins_judgment(line: str, above: str) -> bool:
    if _is_title(line):
        return True
    bare = squeeze(line[:_LONGEST_VALUE])
    # In mid-sentence, a gist's own line may look like a party's.
    is_wrapped = bool(_PROSE.search(above)) and not _is_finished(above)
    return not is_wrapped and bool(_JUDGMENT_BEGINS.fullmatch(bare) or _PREAMBLE.match(bare))


def _share_rows(text: str, entry: _Entry) -> Iterator[tuple[str, list[Span]]]:
    """A page printed in two columns gives all its labels first, and then their values in order."""
    rows = entry.rows
    for place, name in enumerate(entry.names):
        written = [text[start:end] for start, end in rows]
        if name == "gist":
            count = _gist_lines(written, "statutes" in entry.names[place:])
        else:
            count = _value_lines(name, written, entry.is_inline)
        if count:
            yield name, rows[:count]
        rows = rows[count:]


def _gist_lines(written: list[str], statutes_follow: bool) -> int:
    """Up to its last full stop."""
    count = len(written)
    while statutes_follow and count > 1 and _FITS["statutes"](written[count - 1]):
        if not _is_finished(written[count - 2]) and _PROSE.search(written[count - 2]):
            break
        count -= 1
    finished = [at + 1 for at in range(count) if _is_finished(written[at])]
    if finished and not any(map(_PROSE.search, written[finished[-1] : count])):
        return finished[-1]
    return count


def _value_lines(name: str, written: list[str], is_inline: bool) -> int:
    if not written or name == "text" or not (is_inline or _FITS[name](written[0])):
        return 0
    if name in ("source", "statutes"):
        unfit = (at for at in range(1, len(written)) if not _FITS[name](written[at]))
        return next(unfit, len(written))
    is_cut = (
        name == "number" and not re.search("[號,]", written[0]) and "號" in "".join(written[1:2])
    )
    return 1 + is_cut


def _is_finished(line: str) -> bool:
    return line.rstrip(CLOSERS).endswith(tuple(STOPS))
