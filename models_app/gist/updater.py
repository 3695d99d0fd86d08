"""Quick updates of a gist model: a last stage that corrects the log-odds of those below."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, takewhile
from pathlib import Path
from typing import Self

import numpy as np
from scipy.special import expit, logit

from models_app.core.model_files import reading_json, write_json
from models_app.gist import update_features
from models_app.gist.examples import Example
from models_app.gist.features.documents import ParsedDocument
from models_app.gist.model import GistModel
from models_app.gist.scorers.stage_files import write_stages
from models_app.gist.scorers.stages import Opinion, run_stages
from models_app.gist.update_features import sentence_features
from models_app.progress import Progress, silent
from models_app.spans import chosen
from models_app.updates.correction import Correction
from models_app.updates.evidence import Marks, f1_marks
from models_app.updates.features import ItemFeatures, LabelledFeatures
from models_app.updates.updater import Updater

# The lowest cut that a category gets, as a share of the model's own.
_LOWEST_CUT = 0.6
# With this many gists of a category, its cut moves halfway to where they put it.
_HALF_CONVINCING = 15


@dataclass(frozen=True, eq=False)
class CorrectionStage:
    correction: Correction
    shifts: Mapping[str, float]
    taught: dict[str, int] = field(default_factory=dict)

    def revise(
        self,
        documents: Sequence[ParsedDocument],
        below: Sequence[Opinion] | None,
        progress: Progress,
    ) -> list[Opinion]:
        assert below is not None
        opinions = []
        for document, opinion in zip(documents, below, strict=True):
            progress(len(opinions) / len(documents))
            odds = self.correction.log_odds(sentence_features(document, opinion.log_odds))
            opinions.append(replace(opinion, log_odds=odds + self.shifts.get(document.category, 0)))
        return opinions

    def write(self, folder: Path, index: int) -> None:
        self.correction.write(folder / f"correction-{index}.npz")
        record = {"features": update_features.VERSION, "shifts": self.shifts}
        write_json(folder / f"correction-{index}.json", record)

    @classmethod
    def read(cls, folder: Path, index: int) -> Self:
        with reading_json(folder / f"correction-{index}.json") as record:
            if record["features"] != update_features.VERSION:
                raise ValueError(record["features"])
            shifts = {name: float(shift) for name, shift in dict(record["shifts"]).items()}
        return cls(Correction.read(folder / f"correction-{index}.npz"), shifts)


class CorrectedGistModel(GistModel):
    def _write_weights(self, folder: Path) -> None:
        plain = [stage for stage in self.stages if not isinstance(stage, CorrectionStage)]
        write_stages(folder, plain, self.threshold)
        for index, stage in enumerate(self.stages):
            if isinstance(stage, CorrectionStage):
                stage.write(folder, index)

    @classmethod
    def load(cls, folder: Path) -> Self:
        model = super().load(folder)
        indices = takewhile(
            lambda index: (folder / f"correction-{index}.json").exists(), count(len(model.stages))
        )
        corrections = [CorrectionStage.read(folder, index) for index in indices]
        return replace(model, stages=(*model.stages, *corrections))


class GistUpdater(Updater[GistModel]):
    features_version = str(update_features.VERSION)
    flexibilities = (1.0,)
    fewest_items = 3
    most_recent = 150
    absorbed_at_once = 50
    base_keeps_labels = True

    def without_correction(self, model: GistModel) -> GistModel:
        return replace(model, stages=model.stages[:-1])

    def features(
        self, base: GistModel, inputs: Sequence[str], progress: Progress = silent
    ) -> list[ItemFeatures | None]:
        documents = list(map(ParsedDocument.read, inputs))
        readable = [document for document in documents if document]
        opinions = iter(run_stages(base.stages, readable, progress) if readable else ())
        return [one and sentence_features(one, next(opinions).log_odds) for one in documents]

    def marks(self, base: GistModel, labelled: LabelledFeatures, log_odds: np.ndarray) -> Marks:
        sizes = labelled.features.sizes * labelled.settled
        return f1_marks(expit(log_odds), base.threshold, labelled.truth, sizes)

    def corrected(
        self, base: GistModel, correction: Correction, shifts: Mapping[str, float]
    ) -> GistModel:
        stages = (*base.stages, CorrectionStage(correction, shifts))
        return CorrectedGistModel(base.card, stages, base.threshold)

    def best_shifts(
        self, base: GistModel, labelled: Sequence[LabelledFeatures], unseen: Sequence[np.ndarray]
    ) -> dict[str, float]:
        """F1 peaks at a cut of half its own value, so a harder category needs a lower one."""
        by_category = defaultdict(list)
        for one, odds in zip(labelled, unseen, strict=True):
            if one.truth.any():
                by_category[one.features.category].append(self.marks(base, one, odds))
        shifts = {}
        for category, marks in by_category.items():
            earned, possible, _ = np.sum(marks, axis=0)
            cut = np.clip(earned / possible / 2, _LOWEST_CUT * base.threshold, base.threshold)
            trust = len(marks) / (len(marks) + _HALF_CONVINCING)
            shifts[category] = round(float(trust * (logit(base.threshold) - logit(cut))), 4)
        return shifts


def labelled_sentences(name: str, features: ItemFeatures, example: Example) -> LabelledFeatures:
    sentences = features.spans.tolist()
    settled = ~np.array(chosen(example.text, sentences, example.unsettled))
    truth = np.array(chosen(example.text, sentences, example.spans)) & settled
    return LabelledFeatures(name, features, truth, settled)
