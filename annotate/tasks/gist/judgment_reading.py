"""The slow work on a new judgment's text. One worker can do it, and send it to another as JSON."""

from dataclasses import astuple, dataclass, replace
from typing import Any, Self

from models_app.gist.law.citations import Statute
from models_app.gist.precedent.citations import Citation
from models_app.gist.prediction import Prediction


@dataclass(frozen=True)
class JudgmentReading:
    prediction: Prediction
    # As the search index wants them.
    statutes: list[Statute]

    def cut_at(self, threshold: float) -> Self:
        return replace(self, prediction=replace(self.prediction, threshold=threshold))

    def as_json(self) -> list[Any]:
        citations = list(map(astuple, self.prediction.citations))
        return [vars(self.prediction) | {"citations": citations}, list(map(astuple, self.statutes))]

    @classmethod
    def from_json(cls, saved: list[Any]) -> Self:
        fields, statutes = saved
        # JSON has no tuples.
        restored = {
            "sentences": list(map(tuple, fields["sentences"])),
            "votes": list(map(tuple, fields["votes"])),
            "other_gists": [list(map(tuple, gist)) for gist in fields["other_gists"]],
            "citations": [
                Citation(tuple(span), case, case_type, passage and tuple(passage))
                for span, case, case_type, passage in fields["citations"]
            ],
        }
        return cls(Prediction(**fields | restored), [Statute(*one) for one in statutes])
