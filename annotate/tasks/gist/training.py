from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from annotate.models import Item, Project
from annotate.sample_texts import SAMPLES
from annotate.tasks.base.training import TrainedModel, Training, VersionComparison
from annotate.tasks.gist.proposals import refresh_judgments
from annotate.tasks.gist.scoring import compare_on_gists, score_gists
from annotate.tasks.gist.training_data import confirmed_judgments, gist_examples
from models_app.core.cards import read_card
from models_app.digests import fingerprint
from models_app.gist.model import GistModel
from models_app.gist.study.recipes import PUBLISHED
from models_app.jobs.perform import Run
from models_app.models import ModelVersion
from models_app.problems import gettext_noop
from models_app.progress import Progress


class GistTraining(Training):
    """Each version builds on the project's starter. A label's name is its wording's digest."""

    model_class = GistModel
    fewest_to_compare = 10
    most_to_compare = 100
    known_pretrained = frozenset(
        name for recipe in PUBLISHED.values() for name in (recipe.encoder, recipe.segmenter)
    )

    def label_names(self, project: Project, confirmed_before: datetime | None = None) -> set[str]:
        judgments = confirmed_judgments(project)
        if confirmed_before:
            judgments = judgments.filter(item__confirmed_at__lte=confirmed_before)
        return set(judgments.values_list("wording_digest", flat=True))

    def train(
        self, run: Run, project: Project, held_out: set[str], progress: Progress
    ) -> TrainedModel | None:
        examples = gist_examples(project, held_out)
        if not examples:
            run.say(gettext_noop("No gist is confirmed yet, so there is nothing to learn from."))
            return None
        recipe = project.written_recipe
        data = fingerprint([recipe, *(f"{one.text}{one.spans}{one.unsettled}" for one in examples)])
        if self.is_unchanged(run, project, data):
            return None
        model = GistModel.fit(
            examples,
            recipe=recipe,
            base=self.load_starter(project),
            progress=progress,
            checkpoints=run.job.checkpoints,
        )
        return TrainedModel(model, len(examples), data)

    def compare(
        self, project: Project, names: list[str], new: Path, old: Path, progress: Progress
    ) -> VersionComparison:
        return compare_on_gists(project, names, (new, old), progress)

    def score(self, items: list[Item], version: ModelVersion | None) -> dict[str, Any]:
        return score_gists(items, version)

    def refresh_proposals(self, run: Run, project: Project) -> Iterator[bool]:
        return refresh_judgments(run, project, project.lineage.active)

    def sample_probabilities(self, folder: Path) -> list[float]:
        model = GistModel.load(folder)
        [found] = model.predict([(SAMPLES / "judgments" / "1.txt").read_text(encoding="utf-8")])
        if not {"documents", "kinds"} <= read_card(folder, "gist").details_as_json().keys():
            raise ValueError("The card is not one that Riyu wrote.")
        return [*found.scores, model.threshold, model.card.recall_threshold, found.disagreement]
