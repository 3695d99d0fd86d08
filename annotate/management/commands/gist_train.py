import shutil
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from annotate.management.file_command import FileCommand
from annotate.management.official_gists import read_aligned
from annotate.management.options import add_training, checkpoints_beside, require_writable
from models_app.core.protocol import Model
from models_app.gist.examples import Example
from models_app.gist.law.cases import read_case
from models_app.gist.model import GistModel, starter
from models_app.gist.recipes import RECIPES, FastRecipe, recipe_named
from models_app.gist.scorers.large_training import fit_in_bounded_memory
from models_app.gist.study.drafts.recipes import DRAFT_RECIPES, draft_recipe_named, is_draft_recipe
from models_app.gist.study.needs_gensim import require_gensim_for
from models_app.problems import Problem, gettext_noop


class Command(FileCommand):
    help = "Train a gist model on judgments that have official gists, and save it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="judgments with their gists")
        parser.add_argument(
            "--dev",
            action="append",
            default=[],
            metavar="FILE",
            help="judgments to score on, which never train; without it, cross-validation scores",
        )
        add_training(parser, [*RECIPES, *DRAFT_RECIPES])

    def run(self, **options: Any) -> None:
        recipe, out, seed = options["recipe"], options["out"].resolve(), options["seed"]
        _check_recipe(recipe, options["base"])
        require_writable(options["out"])
        base = _base(options["base"])
        dev = self.examples(options["dev"]) if options["dev"] else []
        examples = self.examples(options["files"])
        checkpoints = checkpoints_beside(out)
        if checkpoints.exists():
            self.meter.say(
                f"Resuming from {checkpoints}, where the data and settings are the same."
            )
        progress = self.meter.step("Training")
        model: Model[str, Any]
        if is_draft_recipe(recipe):
            # Here, so that the command imports torch only for the recipes that need it.
            from models_app.gist.study.drafts.model import DraftModel

            model = DraftModel.fit(
                examples,
                recipe=recipe,
                dev=dev,
                seed=seed,
                progress=progress,
                checkpoints=checkpoints,
            )
        else:
            is_fast = isinstance(recipe_named(recipe), FastRecipe)
            model = (fit_in_bounded_memory if is_fast else GistModel.fit)(
                examples,
                recipe=recipe,
                dev=dev,
                base=base,
                seed=seed,
                progress=progress,
                checkpoints=checkpoints,
            )
            if not model.card.judgments:
                raise Problem(
                    gettext_noop("Every judgment is in the development set too, so none can train.")
                )
        model.save(out)
        shutil.rmtree(checkpoints, ignore_errors=True)
        self.meter.say(f"Saved the model in {options['out']}.")
        card = model.card.as_json()
        # The digests of the training judgments are many, and of use only to later training.
        for digests in ("documents", "trained_on"):
            card["details"].pop(digests, None)
        self.emit(**card)

    def examples(self, names: list[str]) -> list[Example]:
        examples = []
        for found in self.read(read_aligned, names, self.meter.step("Aligning")):
            text, place = found.judgment.text, found.judgment.place
            if found.spans:
                category = read_case(text, found.judgment.given).category
                examples.append(
                    Example(text, found.spans, category=category, gist=found.judgment.gist)
                )
            else:
                # With no spans it would teach that this judgment has no gist.
                self.meter.say(f"{place}: the gist was not found in the text, so it is left out.")
        if not examples:
            raise Problem(
                gettext_noop("%(files)s: no judgment has a gist that was found in its text."),
                files=", ".join(names),
            )
        return examples


def _check_recipe(recipe: str, base: str | None) -> None:
    """Before the files are read, which can take minutes."""
    if not is_draft_recipe(recipe):
        require_gensim_for(recipe_named(recipe))
    elif base:
        raise Problem(gettext_noop("A draft recipe takes no --base. Add start=DIR to the recipe."))
    else:
        draft_recipe_named(recipe)


def _base(name: str | None) -> GistModel | None:
    if name is None:
        return None
    return starter() if name == "starter" else GistModel.load(Path(name))
