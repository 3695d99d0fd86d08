"""The stage that a quick update adds: a linear correction of what the stages below propose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from models_app.gist.features.documents import ParsedDocument
from models_app.gist.features.update_features import sentence_features
from models_app.gist.scorers.stages import Opinion
from models_app.gist.scorers.triage import held_back
from models_app.progress import Progress
from models_app.updates.correction import Correction


@dataclass(frozen=True, eq=False)
class CorrectionStage:
    correction: Correction
    # By category, what moves its scores so that the model's one threshold suits it.
    shifts: Mapping[str, float]
    taught: dict[str, int] = field(default_factory=dict)

    def revise(
        self,
        documents: Sequence[ParsedDocument],
        below: Sequence[Opinion] | None,
        progress: Progress,
    ) -> list[Opinion]:
        opinions: list[Opinion] = []
        for document, opinion in zip(documents, below or (), strict=True):
            progress(len(opinions) / len(documents))
            opinions.append(self._opinion(document, opinion))
        return opinions

    def _opinion(self, document: ParsedDocument, below: Opinion) -> Opinion:
        before = held_back(document, below).log_odds
        after = self.correction.log_odds(sentence_features(document, before))
        after = after + self.shifts.get(document.category, 0)
        # The priority moves only as far as the best sentence does below an even chance.
        urgency = float(min(after.max(), 0) - min(before.max(), 0))
        return replace(
            below,
            correction=below.correction + after - before,
            priority_correction=below.priority_correction + urgency,
        )
