from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from annotate.management.batches import batches
from annotate.management.judgment_command import JudgmentCommand
from annotate.tasks.gist.formats.judgments import read_judgments, read_judgments_with_gists
from models_app.gist.law.fact_check import check_facts
from models_app.gist.model import GistModel, starter
from models_app.gist.reflow import gist_text
from models_app.problems import Problem, gettext_noop
from models_app.progress import part
from models_app.spans import Span, merge


class Command(JudgmentCommand):
    help = "Write a JSON line for each judgment, with a generated draft of its gist and its flags."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="judgments")
        parser.add_argument(
            "--model", type=Path, required=True, metavar="DIR", help="a trained draft model"
        )
        parser.add_argument(
            "--extractor",
            type=Path,
            metavar="DIR",
            help="the gist model that picks the sentences, instead of the starter",
        )
        parser.add_argument(
            "--score",
            action="store_true",
            help="in place of the drafts, write how they compare with the official gists",
        )

    def run(self, **options: Any) -> None:
        # Here, so that --help does not wait for torch.
        from models_app.gist.study.drafts.model import DraftModel

        self.writer = DraftModel.load(options["model"])
        self.extractor = GistModel.load(options["extractor"]) if options["extractor"] else starter()
        (self.score if options["score"] else self.draft)(options["files"])

    def draft(self, files: list[str]) -> None:
        count = flagged = 0
        progress = self.meter.step("Drafting")
        for batch in batches(self.read_selected(read_judgments, files, progress)):
            spans, extracts = self.extract([judgment.text for judgment in batch])
            drafts = self.writer.predict(extracts)
            for judgment, found, extract, draft in zip(batch, spans, extracts, drafts, strict=True):
                flags = check_facts(draft, judgment.text)
                self.emit(
                    id=judgment.key,
                    generated=True,
                    draft=draft,
                    flags=[asdict(flag) | {"text": draft[flag.start : flag.end]} for flag in flags],
                    spans=found,
                    extract=extract,
                )
                count += 1
                flagged += bool(flags)
        self.meter.say(
            f"Drafts generated: {count:,}. Flagged: {flagged:,}. "
            "A draft with no flag can still be wrong: read each against its judgment."
        )

    def score(self, files: list[str]) -> None:
        from models_app.gist.study.drafts.comparison import compare_wordings

        judgments = list(self.read_selected(read_judgments_with_gists, files))
        if not judgments:
            raise Problem(gettext_noop("There is no judgment with an official gist to test on."))
        texts, gists = [one.text for one in judgments], [one.gist for one in judgments]
        progress = self.meter.step("Drafting")
        _, extracts = self.extract(texts)
        wordings = {
            "extract": extracts,
            "extract, cut to fit": list(map(self.writer.as_read, extracts)),
            "draft": self.writer.predict(extracts, part(progress, 0.1, 0.9)),
            "official": gists,
        }
        for row in compare_wordings(texts, gists, wordings):
            self.emit(**row)

    def extract(self, texts: list[str]) -> tuple[list[list[Span]], list[str]]:
        proposed = (prediction.spans for prediction in self.extractor.predict(texts))
        spans = list(map(merge, texts, proposed))
        return spans, list(map(gist_text, texts, spans))
