"""Which of a file's unread columns look like labels, or like people."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from annotate.formats.label_words import LABEL_FIELDS, label_word
from annotate.formats.marks import Mark
from annotate.formats.rows import Row, is_known_field
from annotate.formats.tool_rows import CONTROL, holds_regions
from annotate.formats.upload_reader import UploadReader
from models_app.problems import gettext_noop

LIKE_LABELS = gettext_noop(
    '%(file)s: the column "%(column)s" looks like labels, and would not be read. '
    "Say what it holds, or leave it out."
)
LIKE_PEOPLE = gettext_noop(
    '%(file)s: the column "%(column)s" looks like the people who labelled, and would not be read. '
    "Choose it as the annotator, or leave it out."
)
_LABEL_HEADER = re.compile(
    r"label(?!l?e[dr])|causal|gist|^(annotation|answer|gold|verdict|decision|rating)s?(?![a-z_])"
    r"|(判定|判断|判斷|評価|評定|回答|標註|標記|標注)(?![者人員日時])"
    r"|ラベル|標籤|正解|因果|要旨"
)
_PEOPLE_HEADER = re.compile(
    r"annotator|label+er|rater|coder|reviewer|worker|assignee|(^|_)(user|person|member|staff|who)"
    r"|(^|_)by$|^name$|e_?mail|担当|作業者|記入者|回答者|(判定|判断|評価|評定|確認|作成|入力)者"
    r"|氏名|名前|姓名|(標註|標記|標注|撰寫|填寫|審閱|承辦|負責|整理)[者人員]|律師|アノテータ"
    r"|^(author|writer|editor|drafter)s?$|作者|撰稿|撰寫|起草|擬稿|編輯|執筆"
)
# An address, or a name with a title.
_PERSON = re.compile(r"[\w.+]+@[\w.]+|\w{1,6}(律師|助理|先生|小姐|さん)")
# Counters, and the parts of a judgment, which quote it as a gist does.
_INNOCENT = re.compile(r"no\.?|#1?|n|index|row|page|unnamed.*|番号|序號|主文|事實|理由")
# So many of a column's cells tell what it is.
_SAMPLE = 200
# A person's labels, with a slip or two, are no more different words than this.
_MOST_WORDS = 6


@dataclass
class _Column:
    filled: int = 0
    like_labels: int = 0
    words: Counter[str] = field(default_factory=Counter)


class UnreadColumns:
    def __init__(self, reader: UploadReader) -> None:
        self.reader = reader
        self.columns: dict[tuple[str, str], _Column] = defaultdict(_Column)
        self.has_labels = self.has_people = self.has_clauses = False

    def add(self, row: Row, marks: list[Mark] | None) -> None:
        """`marks` is None if they cannot be read, which the import reports."""
        fields = row.fields
        is_read = marks is None or any(map(self.reader.is_answer, marks)) or _is_official(row)
        self.has_labels |= is_read or bool(
            self.reader.official_field and fields.get(self.reader.official_field)
        )
        self.has_people |= bool(fields.get("annotator"))
        self.has_clauses |= bool(fields.get("cause"))
        for name, value in fields.items():
            is_label = (name in LABEL_FIELDS and name != "spans") or name.startswith(CONTROL)
            is_unread = not is_read if is_label else not is_known_field(name)
            if is_unread and value not in (None, "", [], {}):
                name = name.removeprefix(CONTROL)
                self._count(self.columns[name, row.headers.get(name, name)], value, row)

    def doubts(self) -> Iterator[tuple[str, str]]:
        """Each template, with its column's header."""
        like_labels = {
            key for key, one in self.columns.items() if self._is_like_labels(key[0], one)
        }
        like_labels |= self._alike_columns()
        for (name, header), column in self.columns.items():
            if (name, header) in like_labels:
                yield LIKE_LABELS, header
            elif (self.has_labels or like_labels) and _is_like_people(name, column):
                yield LIKE_PEOPLE, header

    def _alike_columns(self) -> set[tuple[str, str]]:
        """Columns that share a few values, whatever they are, may each be one person's labels."""
        if self.has_labels:
            return set()
        few = {
            key: set(one.words)
            for key, one in self.columns.items()
            if len(one.words) <= _MOST_WORDS and not _INNOCENT.fullmatch(key[0])
        }
        uses = Counter(word for words in few.values() for word in words)
        # In a corpus, a flag and a count may share one value by chance.
        fewest = 1 if self.has_clauses else 2
        return {key for key, words in few.items() if sum(uses[one] > 1 for one in words) >= fewest}

    def _count(self, column: _Column, value: object, row: Row) -> None:
        if column.filled >= _SAMPLE:
            return
        is_one = isinstance(value, list) and len(value) == 1
        if not (word := label_word(value[0] if isinstance(value, list) and is_one else value)):
            return
        column.filled += 1
        column.words[word[:100]] += 1
        is_like = self.reader.looks_like_label(word, value, row)
        column.like_labels += is_like or holds_regions(value) or bool(re.match(r"\[\[\d+,", word))

    def _is_like_labels(self, name: str, column: _Column) -> bool:
        if not column.filled or _INNOCENT.fullmatch(name):
            return False
        if name in LABEL_FIELDS or _LABEL_HEADER.search(name):
            return True
        # Named people gave something, so it is in one of the columns.
        is_sought = self.has_people and not self.has_labels
        if is_sought and len(column.words) <= 5 and not _is_like_people(name, column):
            return True
        # In a corpus, one value throughout is a version number or the like.
        varies = self.has_clauses or len(column.words) > 1
        is_figure = all(word.isdecimal() or word in ("true", "false") for word in column.words)
        if is_figure and column.like_labels < column.filled:
            return False
        return 2 * column.like_labels >= column.filled and (varies or not is_figure)


def _is_official(row: Row) -> bool:
    return label_word(row.fields.get("official")) in ("true", "1")


def _is_like_people(name: str, column: _Column) -> bool:
    are_people = all(_PERSON.fullmatch(word) for word in column.words)
    return bool(column.filled and (are_people or _PEOPLE_HEADER.search(name)))
