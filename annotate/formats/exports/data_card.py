"""The README of an export. Its front matter tells `datasets.load_dataset` which file to read."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date

from annotate.agreement.coefficients import Summary
from annotate.agreement.report import statistic_lines
from annotate.formats.exports.entries import Entry, Origin

LOADABLE = {"jsonl": "labels.jsonl"}
_GISTS = (
    "Taiwanese judgments, with the passages that make up each one's gist (裁判要旨). `spans` are "
    "code-point offsets into `text`, except in doccano's format, which counts UTF-16 units. Where "
    "`official` is true, the gist is the court's own and its spans were found automatically. "
    "Agreement is measured over sentences.\n\n**The texts are not masked, and may name people.**"
)
_PAIRS = (
    "Pairs of Japanese clauses, labelled `causal`, `not_causal` or `bad_split`. The spans are "
    "code-point offsets into `text`. `bad_split` counts as missing in the agreement."
)
_FOR_DOCCANO = (
    "doccano gives imported labels to whoever uploads them, so each person should upload their "
    "own file."
)
_ORIGINS = {
    Origin.ASSISTED: "Answers given with a model's proposal on screen",
    Origin.BLIND: "Answers given without a proposal",
    Origin.IMPORTED: "Answers imported from a file, which does not say what people saw",
    Origin.IMPORTED_LABEL: "Labels imported as already agreed",
    Origin.OFFICIAL: "Gists by the court",
}


@dataclass
class Part:
    """The ordinary items, or those of one evaluation set."""

    items: int = 0
    labels: Counter[str] = field(default_factory=Counter)
    annotators: Counter[str] = field(default_factory=Counter)
    origins: Counter[Origin] = field(default_factory=Counter)
    # How many items the whole set has.
    size: int = 0


@dataclass
class Tally:
    # By the set's number, which is 0 for ordinary items.
    parts: dict[int, Part] = field(default_factory=lambda: defaultdict(Part))

    def count(self, entry: Entry) -> Entry:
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
    is_gist: bool
    question: str
    kind: str
    day: date
    tally: Tally
    # By part. Disputes count, exported or not: without them the figure would flatter.
    agreement: Mapping[int, Summary]

    def __str__(self) -> str:
        front = ["---", f"language: {'zh' if self.is_gist else 'ja'}"]
        if self.kind in LOADABLE:
            front += ["configs:", "- config_name: default", f"  data_files: {LOADABLE[self.kind]}"]
        scope = "every person's answers" if self._is_of_everyone else "the confirmed labels"
        lines = [
            *[*front, "---", "", f"# {_literal(self.project)}", ""],
            f"Exported from Riyu on {self.day}: {scope}. {_GISTS if self.is_gist else _PAIRS}",
            *(["", f"Causal means: {self.question}."] if not self.is_gist else []),
            *(["", _FOR_DOCCANO] if self.kind == "doccano" and self._is_of_everyone else []),
            *(line for number in sorted(self.tally.parts) for line in self._section(number)),
        ]
        return "\n".join([*lines, ""])

    @property
    def _is_of_everyone(self) -> bool:
        return any(part.annotators for part in self.tally.parts.values())

    def _section(self, number: int) -> Iterator[str]:
        part = self.tally.parts[number]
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

    def _agreement(self, part: Part, agreement: Summary) -> Iterator[str]:
        if not agreement.items:
            yield "No agreement can be measured: no two people's answers to one item are on record."
            return
        unit = ("sentence" if self.is_gist else "pair") + "s" * (agreement.items != 1)
        shared = f"{agreement.items:,} shared {unit}"
        yield f"Agreement, from the answers before discussion, on {shared}, disputes included."
        if part.origins[Origin.ASSISTED]:
            yield "Seeing the same proposal can raise agreement."
        yield from ["", "```", *statistic_lines(agreement), "```"]


def _literal(name: str) -> str:
    return "`{}`".format(" ".join(name.replace("`", "'").split()))
