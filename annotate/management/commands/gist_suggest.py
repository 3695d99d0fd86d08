from typing import Any

from django.core.management import CommandParser

from annotate.management.batches import batches
from annotate.management.judgment_command import JudgmentCommand
from annotate.management.options import add_model
from annotate.tasks.gist.formats.judgments import read_judgments
from models_app.gist.law.cases import read_case
from models_app.gist.model import GistModel, starter
from models_app.gist.reflow import gist_text
from models_app.spans import merge


class Command(JudgmentCommand):
    help = "Write a JSON line for each judgment, with the gist that the model proposes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="judgments")
        add_model(parser)

    def run(self, **options: Any) -> None:
        model = GistModel.load(options["model"]) if options["model"] else starter()
        count = unmeasured = 0
        progress = self.meter.step("Suggesting")
        for batch in batches(self.read_selected(read_judgments, options["files"], progress)):
            predictions = model.predict([judgment.text for judgment in batch])
            for judgment, prediction in zip(batch, predictions, strict=True):
                text, spans = judgment.text, merge(judgment.text, prediction.spans)
                gist = gist_text(text, spans) if spans else ""
                more = prediction.suggestion_fields(text)
                self.emit(id=judgment.key, text=text, spans=spans, gist=gist, **more)
                count += 1
                unmeasured += not model.card.accuracy_for(read_case(text, judgment.given).category)
        self.meter.say(f"Judgments read: {count:,}.")
        if unmeasured:
            self.meter.say(
                f"Of a kind on which the model's accuracy was not measured: {unmeasured:,}."
            )
