"""The README of an export. Its front matter tells `datasets.load_dataset` which file to read."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from annotate.agreement.coefficients import Summary
from annotate.agreement.report import statistic_lines
from annotate.formats.exports.entries import Entry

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


@dataclass
class Tally:
    items: int = 0
    for_evaluation: int = 0
    labels: Counter[str] = field(default_factory=Counter)
    annotators: Counter[str] = field(default_factory=Counter)

    def count(self, entry: Entry) -> Entry:
        self.items += 1
        self.for_evaluation += bool(entry.about["evaluation_set"])
        self.labels.update(answer.label for answer in entry.answers)
        self.annotators.update(filter(None, (one.mark.annotator for one in entry.answers)))
        return entry


@dataclass(frozen=True)
class DataCard:
    project: str
    is_gist: bool
    question: str
    kind: str
    day: date
    tally: Tally
    agreement: Summary

    def __str__(self) -> str:
        tally = self.tally
        front = ["---", f"language: {'zh' if self.is_gist else 'ja'}"]
        if self.kind in LOADABLE:
            front += ["configs:", "- config_name: default", f"  data_files: {LOADABLE[self.kind]}"]
        scope = "every person's answers" if tally.annotators else "the confirmed labels"
        lines = [
            *[*front, "---", "", f"# {_literal(self.project)}", ""],
            f"Exported from Riyu on {self.day}: {scope}. {_GISTS if self.is_gist else _PAIRS}",
            *(["", f"Causal means: {self.question}."] if not self.is_gist else []),
            *["", "## Counts", "", f"- Items: {tally.items:,}"],
            f"- Of them in an evaluation set, to be kept out of training: {tally.for_evaluation:,}",
            *(f"- Label `{name}`: {count:,}" for name, count in sorted(tally.labels.items())),
            *(f"- By {_literal(name)}: {n:,}" for name, n in sorted(tally.annotators.items())),
            *["", "## Agreement", "", f"From the answers before discussion, on {self._shared}."],
            "Most items are shown with a model's proposal, which can raise agreement.",
            *["", "```", *statistic_lines(self.agreement), "```", ""],
        ]
        return "\n".join(lines)

    @property
    def _shared(self) -> str:
        return f"{self.agreement.items:,} shared {'sentences' if self.is_gist else 'pairs'}"


def _literal(name: str) -> str:
    return "`{}`".format(" ".join(name.replace("`", "'").split()))
