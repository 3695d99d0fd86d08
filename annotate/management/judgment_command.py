"""What the commands that read judgments in bulk share: taking only some courts or case types."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.core.management import CommandParser

from annotate.management.file_command import FileCommand, Reader
from annotate.tasks.gist.formats.judgments import JudgmentRecord
from annotate.tasks.gist.formats.selection import LEFT_OUT, Selection
from models_app.gist.law.cases import CASE_TYPES
from models_app.progress import Progress, silent


class JudgmentCommand(FileCommand):
    def create_parser(self, *names: Any, **options: Any) -> CommandParser:
        parser = super().create_parser(*names, **options)
        parser.add_argument(
            "--court",
            action="append",
            metavar="NAME",
            help="only this court, such as 最高法院 or TPS; may be repeated",
        )
        parser.add_argument(
            "--case-type",
            action="append",
            choices=CASE_TYPES,
            help="only this case type; may be repeated",
        )
        return parser

    def handle(self, *args: Any, **options: Any) -> None:
        self.selection = Selection(options["court"] or (), options["case_type"] or ())
        super().handle(*args, **options)

    def read_selected(
        self, reader: Reader[JudgmentRecord], names: Sequence[str], progress: Progress = silent
    ) -> Iterator[JudgmentRecord]:
        selection = self.selection
        yield from self.read(lambda *file: selection.of(reader(*file)), names, progress)
        if count := selection.counts["left_out"]:
            self.meter.say(LEFT_OUT % {"count": count})
        for problem in selection.courts_not_found():
            self.report(problem)
