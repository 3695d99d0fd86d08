from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.db.models import Q, QuerySet

from annotate.models import Item, Project
from annotate.sample_texts import SAMPLES
from annotate.tasks.base.training import ConfirmedLabels, Training, TrainingPlan
from annotate.tasks.gist.precedent.read_precedent import request_unread_precedent
from annotate.tasks.gist.proposals import store_proposals, threshold_for
from annotate.tasks.gist.scoring import mark_gists, score_gists
from annotate.tasks.gist.settings import request_drafts
from annotate.tasks.gist.training_data import example_of, gist_examples, trainable_items
from annotate.tasks.gist.training_form import full_recipe
from annotate.tasks.gist.triage.store import has_current_triage
from models_app.core.cards import Card, read_card
from models_app.digests import fingerprint, wording_digest
from models_app.gist.card import GistCard
from models_app.gist.model import GistModel
from models_app.gist.recipes import FastRecipe, recipe_named
from models_app.gist.scorers.large_training import fit_in_bounded_memory, split_for_fitting
from models_app.gist.study.recipes import PUBLISHED
from models_app.gist.updater import GistUpdater, labelled_sentences
from models_app.jobs.perform import Run
from models_app.models import ModelVersion
from models_app.problems import gettext_noop
from models_app.progress import Progress
from models_app.updates.evidence import Marks
from models_app.updates.features import ItemFeatures, LabelledFeatures


class GistTraining(Training):
    """Each version builds on the project's starter. A label's name is its wording's digest."""

    model_class = GistModel
    name_field = "judgment__wording_digest"
    related = ("document", "judgment")
    known_pretrained = frozenset(
        name for recipe in PUBLISHED.values() for name in (recipe.encoder, recipe.segmenter)
    )
    score_name = "f1"
    comparison_note = gettext_noop(
        "On %(count)d held-out judgments, its F1 differed from that of the version then in use by "
        "%(change)+.3f (95%% interval: %(low)+.3f to %(high)+.3f)."
    )
    enough_to_compare = 20
    most_to_compare = 100
    batch_size = 20
    next_cards = 20
    updater = GistUpdater()

    def trainable_items(self, project: Project) -> QuerySet[Item]:
        return trainable_items(project)

    def plan_training(
        self, run: Run, project: Project, labels: ConfirmedLabels, progress: Progress
    ) -> TrainingPlan | None:
        named = ((wording_digest(one.text), one) for one in gist_examples(project))
        examples = {name: one for name, one in named if name in labels}
        if not examples:
            run.say(gettext_noop("No gist is confirmed yet, so there is nothing to learn from."))
            return None
        written = full_recipe(project.recipe, project.recipe_changes)
        gists = (f"{name}{one.spans}{one.unsettled}" for name, one in examples.items())
        if self.is_unchanged(run, project, data := fingerprint([written, *gists])):
            return None
        recipe, starter = recipe_named(written), self.load_starter(project)
        is_fast = isinstance(recipe, FastRecipe)
        is_bounded = is_fast or project.has_quick_updates

        def fit(left_out: set[str], progress: Progress) -> GistModel:
            taught = [one for name, one in examples.items() if name not in left_out]
            if left_out and is_bounded:
                taught = split_for_fitting(taught)[0]
            # `fast` tunes nothing on a development set, and with one it does not cross-validate.
            dev = [examples[name] for name in left_out & examples.keys()][:1] if is_fast else []
            return (fit_in_bounded_memory if is_bounded else GistModel.fit)(
                taught,
                recipe=recipe,
                dev=dev,
                base=starter,
                progress=progress,
                checkpoints=run.job.checkpoints,
            )

        return TrainingPlan(fit, data)

    def marks(self, model: GistModel, items: Sequence[Item], progress: Progress) -> list[Marks]:
        return mark_gists(model, items, progress)

    def score(self, items: list[Item], version: ModelVersion | None) -> dict[str, Any]:
        return score_gists(items, GistModel.load(version.path) if version else None)

    def up_to_date(self, project: Project, versions: Sequence[ModelVersion], model: GistModel) -> Q:
        threshold = threshold_for(project, model)
        return Q(has_current_triage(), proposed_by__in=versions, judgment__threshold=threshold)

    def store_proposals(
        self,
        project: Project,
        version: ModelVersion,
        model: GistModel,
        items: Sequence[Item],
        progress: Progress,
    ) -> list[bool]:
        return store_proposals(project, version, model, items, progress)

    def finish_refreshing(self, project: Project) -> None:
        request_drafts(project)
        request_unread_precedent(project)

    def answer(self, model: GistModel, given: str) -> dict[str, Any]:
        [prediction] = model.predict([given])
        return {"spans": prediction.spans, **prediction.suggestion_fields(given)}

    def labelled_features(self, name: str, features: ItemFeatures, item: Item) -> LabelledFeatures:
        return labelled_sentences(name, features, example_of(item.judgment))

    def updated_card(
        self, card: Card, labelled: Sequence[LabelledFeatures], count: int, **changes: Any
    ) -> Card:
        assert isinstance(card, GistCard)
        categories = sorted({*card.categories, *(one.features.category for one in labelled)})
        measured_on = len(labelled) if changes["scores"] else 0
        return replace(
            card,
            judgments=count,
            categories=categories,
            measured_by="cross-validation" if measured_on else None,
            measured_on=measured_on,
            seconds=None,
            trained_on=None,
            **changes,
        )

    def sample_probabilities(self, folder: Path) -> list[float]:
        model = self.model_class.load(folder)
        [found] = model.predict([(SAMPLES / "judgments" / "1.txt").read_text(encoding="utf-8")])
        if not {"documents", "kinds"} <= read_card(folder, "gist").details_as_json().keys():
            raise ValueError("The card is not one that Riyu wrote.")
        return [*found.scores, model.threshold, model.card.recall_threshold, found.disagreement]
