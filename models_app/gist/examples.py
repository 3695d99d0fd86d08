"""What a gist model learns from."""

from collections.abc import Sequence
from dataclasses import dataclass

from models_app.spans import Span


@dataclass(frozen=True)
class Example:
    text: str
    # Empty for a judgment that has no gist.
    spans: Sequence[Span]
    # Sentences that people disagree on. They teach nothing and are not scored.
    unsettled: Sequence[Span] = ()
    # `Case.category`, where the record says more than the text does.
    category: str = ""
    # The court's own wording, if it published one. Some recipes label from it in their own way.
    gist: str = ""
    # True where the spans are only what later courts quoted: a part of the holding, or, if there
    # are none, a sign that the judgment matters little. Only the starter's recipe reads this.
    quoted: bool = False
