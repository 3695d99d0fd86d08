from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from annotate.models import Item, Project
from annotate.tasks.base.training import NO_LABELS, UNCHANGED, ConfirmedLabels, TrainingPlan
from annotate.tasks.base.yes_no_training import YesNoTraining
from annotate.tasks.causal.labels import PairLabel
from annotate.tasks.causal.mined_corpus import MinedCorpus
from annotate.tasks.causal.order_pairs import order_pairs
from annotate.tasks.causal.training_data import causal_data, corpus_fingerprint
from models_app.causal.model import CausalModel
from models_app.causal.pairs import Labelled, Pair
from models_app.causal.recipes import BEST, BEST_GPU, FAST, RECIPES, CausalRecipe
from models_app.causal.updater import CausalUpdater, labelled_pair
from models_app.core.cards import Card
from models_app.digests import fingerprint
from models_app.encoders import is_at_hand
from models_app.jobs.perform import Run
from models_app.models import ModelVersion
from models_app.problems import gettext_noop
from models_app.progress import Progress
from models_app.updates.features import ItemFeatures, LabelledFeatures
from models_app.version_files import is_usable


class CausalTraining(YesNoTraining):
    """Each version builds on the starter, or on the version that an admin's bootstrap made."""

    model_class = CausalModel
    known_pretrained = frozenset(recipe.encoder for recipe in RECIPES.values())
    name_field = "pair__likeness"
    related = ("document", "pair")
    sample_input = Pair("雪が積もった", "ため", "道が混んだ")
    comparison_note = gettext_noop(
        "On %(count)d held-out pairs, its accuracy differed from that of the version then in use "
        "by %(change)+.3f (95%% interval: %(low)+.3f to %(high)+.3f)."
    )
    # Labels are taught to the same bootstrap in every fold, which costs little.
    enough_to_compare = 400
    updater: CausalUpdater = CausalUpdater()

    def model_input(self, item: Item) -> Pair:
        return item.pair.clauses

    def answer(self, model: CausalModel, given: Sequence[str]) -> float:
        return model.predict([Pair(*given)])[0]

    def plan_training(
        self, run: Run, project: Project, labels: ConfirmedLabels, progress: Progress
    ) -> TrainingPlan | None:
        """The text is bootstrapped again only if it has changed, and only what is new is mined."""
        active, recipe = project.lineage.active, _recipe_for(project)
        source: ModelVersion | None = active
        details: dict[str, Any] = {"run": active.bootstrap_number}
        if not (active.bootstrap_number and is_usable(active)):
            details = {"corpus": corpus_fingerprint(project, recipe.name)}
            alike = project.lineage.versions.filter(details__corpus=details["corpus"])
            source = next(filter(is_usable, alike.order_by("-number")), None)
        is_in_use = details.items() <= active.details.items() and is_usable(active)
        if project.has_quick_updates and is_in_use:
            run.say(UNCHANGED)
            return None
        if self.is_unchanged(run, project, _fingerprint(details, labels)):
            return None
        if source:
            model = CausalModel.load(source.path)
            if source.is_quick_update and "corpus" in details:
                model = replace(model, card=replace(model.card, recipe=recipe.name))
        else:
            data = causal_data(project)
            model = CausalModel.fit(
                MinedCorpus(project, data.documents, recipe),
                recipe=recipe,
                exclude=data.exclude,
                base=self.load_starter(project),
                progress=progress,
                checkpoints=run.job.checkpoints / details["corpus"],
            )
        if model.card.rounds or (labels and not project.has_quick_updates):
            return self.plan_teaching(project, model, labels, details)
        run.job.results.append(model.card.stopped)
        if not labels:
            run.say(NO_LABELS)
        return None

    def plan_teaching(
        self,
        project: Project,
        bootstrapped: CausalModel,
        labels: ConfirmedLabels,
        details: dict[str, Any],
    ) -> TrainingPlan:
        starter = self.load_starter(project)
        pairs = {
            name: Labelled(item.pair.clauses, item.label == PairLabel.CAUSAL)
            for items in self.labelled_items(labels, labels)
            for name, item in items.items()
        }

        def fit(left_out: set[str], progress: Progress) -> CausalModel:
            taught = {name: one for name, one in pairs.items() if name not in left_out}
            if project.has_quick_updates:
                return self.updater.taught(bootstrapped, starter, taught, progress)
            return bootstrapped.retaught(list(taught.values()), base=starter, progress=progress)

        fine_tuned_on = bootstrapped.card.documents if bootstrapped.classifier.is_fine_tuned else ()
        return TrainingPlan(fit, _fingerprint(details, labels), frozenset(fine_tuned_on), details)

    def finish_refreshing(self, project: Project) -> None:
        order_pairs(project)

    def labelled_features(self, name: str, features: ItemFeatures, item: Item) -> LabelledFeatures:
        return labelled_pair(name, features, item.label == PairLabel.CAUSAL)

    def updated_card(
        self, card: Card, labelled: Sequence[LabelledFeatures], count: int, **changes: Any
    ) -> Card:
        return self.updater.taught_card(card, count, **changes)


def _fingerprint(details: dict[str, Any], labels: ConfirmedLabels) -> str:
    answers = (f"{name}={label.stamp.partition(' ')[0]}" for name, label in labels.items())
    return fingerprint([str(details), *answers])


def _recipe_for(project: Project) -> CausalRecipe:
    """An automatic project uses the strongest recipe that this worker can run with no download."""
    if not project.has_quick_updates:
        return FAST
    if is_at_hand(BEST_GPU.encoder) and _can_fine_tune():
        return BEST_GPU
    return BEST if is_at_hand(BEST.encoder) else FAST


def _can_fine_tune() -> bool:
    from importlib.util import find_spec

    from models_app.neural.devices import choose_device

    return bool(find_spec("fugashi")) and choose_device().type != "cpu"
