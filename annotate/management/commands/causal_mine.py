from collections.abc import Iterator
from functools import partial
from typing import Any

from django.core.management import CommandParser

from annotate.management.batches import batches
from annotate.management.file_command import FileCommand
from annotate.tasks.causal.formats.corpus import read_corpus
from models_app.causal.mine import mined_rows
from models_app.causal.pairs import CONNECTIVES, FAMILIES, connectives_named
from models_app.parallel import in_parallel, usable_cores

# Beyond this, reading the files is the limit, and each worker still costs memory.
USUAL_MOST_WORKERS = 4


class Command(FileCommand):
    help = "Write a JSON line for every cause and effect that a connective joins."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="Japanese text")
        parser.add_argument(
            "--connectives",
            default=",".join(FAMILIES),
            metavar="A,B",
            help=f"explicit, all, or some of {','.join(CONNECTIVES)}; default: the first three",
        )
        parser.add_argument(
            "--workers",
            type=int,
            choices=range(1, 65),
            default=min(usable_cores(), USUAL_MOST_WORKERS),
            metavar="N",
            help=f"processes that mine; default: one a core, up to {USUAL_MOST_WORKERS}",
        )

    def run(self, **options: Any) -> None:
        connectives = connectives_named(options["connectives"])
        documents = pairs = 0

        def work() -> Iterator[list[tuple[str | int, str]]]:
            nonlocal documents
            records = self.read(read_corpus, options["files"], self.meter.step("Mining"))
            for batch in batches(records):
                documents += len(batch)
                yield [(record.key, record.text) for record in batch]

        for rows in in_parallel(partial(mined_rows, connectives), work(), options["workers"]):
            pairs += len(rows)
            for row in rows:
                self.emit(**row)
        self.meter.say(f"Documents read: {documents:,}. Pairs found: {pairs:,}.")
