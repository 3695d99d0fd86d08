from collections import Counter
from typing import Any

from django.core.management import CommandParser

from annotate.agreement import report
from annotate.agreement.coefficients import summarise
from annotate.formats.column_replies import UNNAMED_CHOICES, with_replies
from annotate.formats.unread_columns import LIKE_LABELS, LIKE_PEOPLE
from annotate.management.file_command import FileCommand
from annotate.management.label_files import LabelReader
from annotate.management.label_table import MISSING, LabelTable, code_labels
from models_app.problems import Problem, gettext_noop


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
        parser.add_argument(
            "--people",
            action="append",
            default=[],
            metavar="COLUMN",
            help="a column that holds one person's labels; may be repeated",
        )
        parser.add_argument(
            "--ignore",
            action="append",
            default=[],
            metavar="COLUMN",
            help="a column to leave out; may be repeated",
        )
        parser.add_argument(
            "--unnamed",
            choices=UNNAMED_CHOICES,
            default="",
            help="whose a label with no name is: the person's above it, its file's, or nobody's",
        )

    def run(self, **options: Any) -> None:
        table = LabelTable(options["missing"] or MISSING)
        replies = options["people"], options["ignore"], options["unnamed"]
        self.columns = with_replies(self.columns, *replies)
        reader = LabelReader()
        for record in self.read(reader.read, options["files"], self.meter.step("Reading")):
            if problem := table.add(record):
                self.report(problem)
        records = table.records()
        if not self._is_sure(reader, has_labels=bool(records)) or (self.problems and not records):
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

    def _is_sure(self, reader: LabelReader, *, has_labels: bool) -> bool:
        """A further column, beside labels that name their people, leaves their figures right."""
        is_sure = True
        for doubt in reader.doubts():
            if has_labels and doubt.problem.note["template"] in (LIKE_LABELS, LIKE_PEOPLE):
                self.meter.say(str(doubt.problem))
            else:
                self.report(doubt.problem)
                is_sure = False
        if not is_sure:
            self.report(
                Problem(gettext_noop("Reply with --columns, --people, --ignore or --unnamed."))
            )
        return is_sure
