from collections import Counter
from typing import Any

from django.core.management import CommandParser

from annotate.agreement import report
from annotate.agreement.coefficients import summarise
from annotate.management.file_command import FileCommand
from annotate.management.label_files import read_labels
from annotate.management.label_table import MISSING, LabelTable, code_labels


class Command(FileCommand):
    help = "Measure how well people agree, with 95% intervals."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "files",
            nargs="+",
            metavar="FILE",
            help="rows of item, annotator, label and optionally cluster",
        )
        parser.add_argument("--json", action="store_true", help="write one JSON object")
        parser.add_argument(
            "--missing",
            action="append",
            metavar="LABEL",
            help=f"a label that means no answer; may be repeated (default: {', '.join(MISSING)})",
        )
        parser.add_argument(
            "--single-labels",
            action="store_true",
            help="let items with one label count in Fleiss' kappa and AC1, as Gwet does",
        )

    def run(self, **options: Any) -> None:
        table = LabelTable(options["missing"] or MISSING)
        for record in self.read(read_labels, options["files"], self.meter.step("Reading")):
            if problem := table.add(record):
                self.report(problem)
        records = table.records()
        if self.problems and not records:
            return
        items, people, labels, clusters = code_labels(records)
        summary = summarise(items, people, labels, clusters, single_labels=options["single_labels"])
        unshared = len(set(items)) - summary.items
        counts = report.Counts(
            annotators=Counter(record.annotator for record in records),
            labels=Counter(record.label for record in records),
            missing=table.left_out,
            clustered=clusters is not None,
            single_labels=unshared if options["single_labels"] else 0,
        )
        if options["json"]:
            self.emit(**report.as_json(summary, counts))
        else:
            self.meter.clear()
            self.stdout.write(report.as_text(summary, counts))
