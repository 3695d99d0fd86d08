"""A file for each annotator, or `all.jsonl` for confirmed labels, as doccano itself exports."""

import re
from collections.abc import Iterable
from pathlib import Path

from annotate.formats.exports.entries import ExportEntry
from annotate.formats.exports.flat import json_line
from annotate.formats.exports.layout import ExportLayout
from annotate.formats.tool_rows import EVERYONE


def write_doccano(entries: Iterable[ExportEntry], layout: ExportLayout, folder: Path) -> None:
    paths: dict[str, Path] = {}
    for entry in entries:
        for answer in entry.answers:
            if (person := answer.mark.annotator) not in paths:
                paths[person] = _free_path(folder, person)
            label = layout.doccano_fields(entry.about["text"], answer)
            with paths[person].open("a", encoding="utf-8", newline="") as file:
                file.write(json_line(entry.about | label | layout.remarks(answer)))


def _free_path(folder: Path, person: str) -> Path:
    """Each row names its annotator too, since not every name can be a file's."""
    stem = re.sub(r"[^\w@.+-]|^\.|^readme$", "_", person, flags=re.IGNORECASE)[:50] or EVERYONE
    taken = {path.stem.casefold() for path in folder.iterdir()}
    while stem.casefold() in taken:
        stem += "_"
    return folder / f"{stem}.jsonl"
