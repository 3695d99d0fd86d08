from collections.abc import Iterator

from annotate.models import Item, Project
from annotate.tasks.base.training import TrainedModel
from annotate.tasks.base.yes_no_training import NO_LABELS, YesNoTraining
from annotate.tasks.causal.order_pairs import order_pairs
from annotate.tasks.causal.training_data import causal_data, causal_labels
from models_app.causal.model import CausalModel
from models_app.causal.pairs import Pair
from models_app.causal.recipes import RECIPES
from models_app.digests import fingerprint
from models_app.jobs.perform import Run
from models_app.models import ModelVersion
from models_app.problems import gettext_noop
from models_app.progress import Progress
from models_app.version_files import is_usable


class CausalTraining(YesNoTraining):
    """Each version builds on the starter, or on the version that an admin's bootstrap made."""

    model_class = CausalModel
    known_pretrained = frozenset(recipe.encoder for recipe in RECIPES.values())
    name_field = "pair__likeness"
    related = ("document", "pair")
    sample_input = Pair("雪が積もった", "ため", "道が混んだ")
    comparison_note = gettext_noop(
        "On %(count)d held-out pairs its Brier score (lower is better) was %(new).3f, against "
        "%(old).3f for the version then in use."
    )

    def model_input(self, item: Item) -> Pair:
        return item.pair.clauses

    def train(
        self, run: Run, project: Project, held_out: set[str], progress: Progress
    ) -> TrainedModel | None:
        active = project.lineage.active
        if active.bootstrap_number and is_usable(active):
            return self._reteach(run, project, held_out, progress)
        taught = causal_data(project, held_out)
        labels = [f"{one.pair.key}={one.causal}" for one in taught.labelled]
        data = fingerprint(taught.documents + labels)
        if self.is_unchanged(run, project, data):
            return None
        model = CausalModel.fit(
            taught.documents,
            labelled=taught.labelled,
            exclude=taught.exclude,
            base=self.load_starter(project),
            progress=progress,
        )
        if labels or model.card.rounds:
            return TrainedModel(model, len(labels), data)
        run.job.results.append(model.card.stopped)
        run.say(NO_LABELS)
        return None

    def refresh_proposals(self, run: Run, project: Project) -> Iterator[bool]:
        yield from super().refresh_proposals(run, project)
        order_pairs(project)

    def builds_on_starter(self, version: ModelVersion) -> bool:
        """Without its linear members, a causal model has nothing of the starter's."""
        return bool(version.details["settings"].get("linear", True))

    def _reteach(
        self, run: Run, project: Project, held_out: set[str], progress: Progress
    ) -> TrainedModel | None:
        active, labelled = project.lineage.active, causal_labels(project, held_out)
        base = self.load_starter(project)
        model = CausalModel.load(active.path).retaught(labelled, base=base, progress=progress)
        if self.is_unchanged(run, project, model.card.fingerprint):
            return None
        return TrainedModel(model, len(labelled), details={"run": active.bootstrap_number})
