"""The README of an export. Its front matter tells `datasets.load_dataset` which file to read."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date

from annotate.agreement.coefficients import Summary
from annotate.agreement.report import statistic_lines
from annotate.formats.exports.entries import ExportEntry, Origin
from annotate.formats.exports.layout import ExportLayout

LOADABLE = {"jsonl": "labels.jsonl"}
_FOR_DOCCANO = (
    "doccano gives imported labels to whoever uploads them, so each person should upload their "
    "own file."
)
_FOR_DEMONSTRATION = (
    "This is from Riyu's demonstration. The texts that came with it are fictional, and the labels "
    "that came with it are model-labelled samples, which no person gave."
)
_ORIGINS = {
    Origin.ASSISTED: "Answers given with a model's proposal on screen",
    Origin.BLIND: "Answers given without a proposal",
    Origin.IMPORTED: "Answers imported from a file, which does not say what people saw",
    Origin.IMPORTED_LABEL: "Labels imported as already agreed",
    Origin.OFFICIAL: "Gists by the court",
}


@dataclass
class SectionCounts:
    """The ordinary items, or those of one evaluation set."""

    items: int = 0
    labels: Counter[str] = field(default_factory=Counter)
    annotators: Counter[str] = field(default_factory=Counter)
    origins: Counter[Origin] = field(default_factory=Counter)
    # How many items the whole set has.
    size: int = 0


@dataclass
class ExportCounts:
    # By the set's number, which is 0 for ordinary items.
    parts: dict[int, SectionCounts] = field(default_factory=lambda: defaultdict(SectionCounts))

    def count(self, entry: ExportEntry) -> ExportEntry:
        part = self.parts[entry.about["evaluation_set"]]
        part.items += 1
        part.size = entry.about["evaluation_size"]
        part.labels.update(answer.label for answer in entry.answers)
        part.annotators.update(filter(None, (one.mark.annotator for one in entry.answers)))
        part.origins.update(entry.origins)
        return entry

    @property
    def items(self) -> int:
        return sum(part.items for part in self.parts.values())

    @property
    def labels(self) -> int:
        return sum(part.labels.total() for part in self.parts.values())


@dataclass(frozen=True)
class DataCard:
    project: str
    layout: ExportLayout
    file_format: str
    day: date
    counts: ExportCounts
    # By part. Disputes count, exported or not: without them the figure would flatter.
    agreement: Mapping[int, Summary]
    is_demo: bool

    def __str__(self) -> str:
        front = ["---", f"language: {self.layout.language or 'und'}"]
        if self.file_format in LOADABLE:
            front += [
                "configs:",
                "- config_name: default",
                f"  data_files: {LOADABLE[self.file_format]}",
            ]
        scope = "every person's answers" if self._is_of_everyone else "the confirmed labels"
        lines = [
            *[*front, "---", "", f"# {_literal(self.project)}", ""],
            f"Exported from Riyu on {self.day}: {scope}. {self.layout.description()}",
            *(["", _FOR_DEMONSTRATION] if self.is_demo else []),
            *(["", _FOR_DOCCANO] if self.file_format == "doccano" and self._is_of_everyone else []),
            *(line for number in sorted(self.counts.parts) for line in self._section(number)),
        ]
        return "\n".join([*lines, ""])

    @property
    def _is_of_everyone(self) -> bool:
        return any(part.annotators for part in self.counts.parts.values())

    def _section(self, number: int) -> Iterator[str]:
        part = self.counts.parts[number]
        yield from ["", f"## Evaluation set {number}" if number else "## Ordinary items", ""]
        if number:
            yield from [f"Keep the rows whose `evaluation_set` is {number} out of training.", ""]
        rest = f", of the set's {part.size:,}" if part.items < part.size else ""
        yield f"- Items: {part.items:,}{rest}"
        yield from (f"- Label `{name}`: {count:,}" for name, count in sorted(part.labels.items()))
        yield from (f"- By {_literal(name)}: {n:,}" for name, n in sorted(part.annotators.items()))
        yield from (
            f"- {text}: {part.origins[one]:,}"
            for one, text in _ORIGINS.items()
            if part.origins[one]
        )
        yield from ["", *self._agreement(part, self.agreement[number])]

    def _agreement(self, part: SectionCounts, agreement: Summary) -> Iterator[str]:
        if not agreement.items:
            yield "No agreement can be measured: no two people's answers to one item are on record."
            return
        shared = f"{agreement.items:,} shared {self.layout.unit}" + "s" * (agreement.items != 1)
        yield f"Agreement, from the answers before discussion, on {shared}, disputes included."
        if part.origins[Origin.ASSISTED]:
            yield "Seeing the same proposal can raise agreement."
        yield from ["", "```", *statistic_lines(agreement), "```"]


def _literal(name: str) -> str:
    return "`{}`".format(" ".join(name.replace("`", "'").split()))
