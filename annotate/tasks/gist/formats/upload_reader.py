"""Judgments with their official gists, or with the gists that people marked elsewhere."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rapidfuzz.distance import LCSseq

from annotate.formats.answers import FileAnswer
from annotate.formats.exported_sets import exported_set
from annotate.formats.headers import Names
from annotate.formats.label_words import (
    NO_GIST_WORDS,
)
from annotate.formats.marks import YES, Mark, marks_on
from annotate.formats.rows import Row, spelling
from annotate.formats.sources import CHINESE, Source
from annotate.formats.tool_rows import is_from_doccano, is_task
from annotate.formats.upload_reader import LabelledText, UploadReader
from annotate.tasks.gist.formats import judgments
from annotate.tasks.gist.formats.answers import gist_answers
from models_app.problems import Problem

_SHORTEST_QUOTE = 12
# The share of characters that a rewording keeps of the passages that it stands for.
_REWORDED = 0.5
# Set on a row whose gist is the court's, though the row names an annotator.
_BY_THE_COURT = "official:"


class GistUploadReader(UploadReader):
    encodings = CHINESE
    answer_fields = ("label", "gist")
    official_field = "gist"

    def rows(self, source: Source, *, fields_only: bool = False) -> Iterator[Row | Problem]:
        """To choose the gist's column says that a gist beside someone's answer is the court's."""
        is_chosen = source.columns.get("gist")
        for row in super().rows(source, fields_only=fields_only):
            if is_chosen and isinstance(row, Row) and self.may_hold_official_label(row):
                yield replace(row, fields=row.fields | {_BY_THE_COURT: True})
            else:
                yield row

    def rows_of_file(
        self, source: Source, other_headers: Sequence[Names]
    ) -> Iterator[Row | Problem]:
        return judgments.rows_of(source, other_headers)

    def has_text(self, row: Row) -> bool:
        return super().has_text(row) or "jfullx" in row.fields

    def labelled_text(self, row: Row) -> LabelledText[judgments.JudgmentRecord]:
        record = judgments.judgment_in(row)
        if not (official := row.word("official")):
            record = replace(record, gist="") if _is_gist_an_answer(row) else record
        elif spelling(official) not in YES:
            record = replace(record, gist="")
        elif not record.gist:
            # JSON-MIN wrote the spans of Riyu's first exports over the gist.
            regions = [one for mark in marks_on(row, record.text) for one in mark.regions]
            record = replace(
                record, gist="".join(record.text[one.start : one.end] for one in regions)
            )
        answers = self.answers(self.marks(row, record.text), record.text, row.place)
        return LabelledText(record, answers, exported_set(row))

    def marks(self, row: Row, text: str | None = None) -> list[Mark]:
        if not _has_gist_labels(row):
            return []
        if _is_gist_an_answer(row) and not row.fields.get("wording"):
            row = replace(row, fields=row.fields | {"wording": row.fields.get("gist")})
        if text is None and "jfullx" in row.fields:
            text = judgments.text_in(row)
        return super().marks(row, text)

    def answers(self, marks: list[Mark], text: str, place: str) -> list[FileAnswer]:
        return gist_answers(marks, text, place)

    def is_answer(self, mark: Mark) -> bool:
        """A choice that says nothing of a gist may be about anything."""
        return bool(mark.regions or mark.wording) or not NO_GIST_WORDS.isdisjoint(mark.choices)

    def may_hold_official_label(self, row: Row) -> bool:
        try:
            gist, text = (row.text(name, required=False) for name in ("gist", "text"))
            if not gist.strip() or row.word("official") or not _is_gist_an_answer(row):
                return False
            own = [one for one in marks_on(row, text) if self.is_answer(one)]
        except Problem:
            return False
        return any(not _is_worded_as(gist, mark, text) for mark in own)

    def looks_like_label(self, word: str, cell: object, row: Row) -> bool:
        return word in NO_GIST_WORDS or _quotes(cell, row.fields.get("text"))


def _has_gist_labels(row: Row) -> bool:
    """Spans with no label and no person are a model's, as `gist_suggest` writes them."""
    if official := row.word("official"):
        return spelling(official) not in YES
    return is_task(row) or "label" in row.fields or "annotator" in row.fields


def _is_gist_an_answer(row: Row) -> bool:
    """To doccano a gist is only data, and Riyu's export has an answer's own words in `wording`."""
    is_exported = "evaluation_set" in row.fields or is_task(row) or is_from_doccano(row)
    return bool(row.word("annotator")) and not is_exported and _BY_THE_COURT not in row.fields


def _is_worded_as(gist: str, mark: Mark, text: str) -> bool:
    if mark.wording:
        return "".join(mark.wording.split()) == "".join(gist.split())
    marked = "".join(text[one.start : one.end] for one in mark.regions)
    return bool(marked) and LCSseq.similarity(marked, gist) >= _REWORDED * min(
        len(marked), len(gist)
    )


def _quotes(value: object, text: object) -> bool:
    if not isinstance(value, str) or not isinstance(text, str) or "。" not in value:
        return False
    plain = "".join(text.split())
    clauses = re.split("[，。；]", "".join(value[:2000].split()))
    quoted = sum(len(clause) for clause in clauses if len(clause) > 3 and clause in plain)
    return quoted >= _SHORTEST_QUOTE
