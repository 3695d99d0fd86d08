"""The layout of a judgment: its paragraphs and sentences, as offsets into the stored text."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from models_app.gist.text.lines import lines
from models_app.gist.text.margins import Unnumbered
from models_app.gist.text.markers import Outline
from models_app.gist.text.paragraphs import Paragraph, split_paragraphs
from models_app.gist.text.parts import JudgmentPart
from models_app.gist.text.sections import find_parts
from models_app.gist.text.sentences import split_sentences
from models_app.gist.text.tables import find_tables
from models_app.spans import Span


@dataclass(frozen=True)
class Layout:
    paragraphs: list[Paragraph]

    @property
    def sentences(self) -> list[Span]:
        return [sentence for paragraph in self.paragraphs for sentence in paragraph.sentences]


def parse(text: str) -> Layout:
    """Every character but white space and margin numbers falls in exactly one paragraph."""
    bare = Unnumbered(text)
    parts = find_parts(bare.text)
    ends = [part.start for part in parts[1:]] + [len(bare.text)]
    paragraphs = [
        paragraph
        for part, end in zip(parts, ends, strict=True)
        for paragraph in _paragraphs(bare.text, part, end)
    ]
    return Layout(paragraphs if bare.text == text else [_moved(one, bare) for one in paragraphs])


def _moved(paragraph: Paragraph, bare: Unnumbered) -> Paragraph:
    start, end = bare.span_in_whole(paragraph.start, paragraph.end)
    sentences = [bare.span_in_whole(*sentence) for sentence in paragraph.sentences]
    return replace(paragraph, start=start, end=end, sentences=sentences)


def _paragraphs(text: str, part: JudgmentPart, end: int) -> Iterator[Paragraph]:
    outline = Outline()
    position = part.start
    # Party and signature lines are spaced out like columns, but are no tables.
    for table_start, table_end in find_tables(text, position, end, aligned=part.role == "body"):
        yield from _prose(text, part, position, table_start, outline)
        section = "appendix" if part.section == "end" else part.section
        yield Paragraph(table_start, table_end, "table", section, 0, [])
        position = table_end
    yield from _prose(text, part, position, end, outline)


def _prose(
    text: str, part: JudgmentPart, start: int, end: int, outline: Outline
) -> Iterator[Paragraph]:
    if part.role != "body":
        for first, last in lines(text, start, end):
            yield Paragraph(first, last, part.role, part.section, 0, [])
        return
    for first, last in split_paragraphs(text, start, end):
        depth = outline.depth_at(text, first)
        yield Paragraph(
            first, last, "body", part.section, depth, split_sentences(text, first, last)
        )
