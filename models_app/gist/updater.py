"""Quick updates of a gist model: a last stage that corrects the log-odds of those below."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.special import expit, logit

from models_app.gist.examples import Example
from models_app.gist.features import update_features
from models_app.gist.features.documents import ParsedDocument
from models_app.gist.features.update_features import sentence_features
from models_app.gist.model import GistModel
from models_app.gist.scorers.correction_stage import CorrectionStage
from models_app.gist.scorers.stages import run_stages
from models_app.gist.scorers.triage import held_back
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


class GistUpdater(Updater[GistModel]):
    features_version = str(update_features.VERSION)
    # Where the base is good already, only a cautious correction improves on it.
    flexibilities = (0.04, 0.2, 1.0)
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
        return [
            sentence_features(one, held_back(one, next(opinions)).log_odds) if one else None
            for one in documents
        ]

    def marks(self, base: GistModel, labelled: LabelledFeatures, log_odds: np.ndarray) -> Marks:
        sizes = labelled.features.sizes * labelled.settled
        return f1_marks(expit(log_odds), base.threshold, labelled.truth, sizes)

    def corrected(
        self, base: GistModel, correction: Correction, shifts: Mapping[str, float]
    ) -> GistModel:
        return replace(base, stages=(*base.stages, CorrectionStage(correction, shifts)))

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
