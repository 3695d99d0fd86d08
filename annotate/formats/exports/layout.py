"""What the writers of every format ask a task about its labels."""

from collections.abc import Sequence
from typing import Any
from xml.sax.saxutils import quoteattr

from annotate.formats.answers import FileAnswer


class ExportLayout:
    """As it stands, a text has one label."""

    # For the data card: the texts' language code, and what agreement is counted on.
    language = ""
    unit = "text"

    def __init__(self, labels: Sequence[str]) -> None:
        self.labels = labels

    def description(self) -> str:
        """What the data card says that the rows are, in Markdown."""
        return f"Texts, each labelled {' or '.join(f'`{label}`' for label in self.labels)}."

    def label_fields(self, answer: FileAnswer) -> dict[str, Any]:
        """In JSON Lines and tables."""
        return {"label": answer.label}

    def doccano_fields(self, text: str, answer: FileAnswer) -> dict[str, Any]:
        return {"label": [answer.label]}

    def remarks(self, answer: FileAnswer) -> dict[str, Any]:
        """What every format holds beside the label. A confirmed label has no annotator."""
        mark = answer.mark
        if not mark.annotator:
            return {}
        return {
            "annotator": mark.annotator,
            "comment": mark.comment,
            "unsure": mark.unsure,
            "seconds": round(float(mark.seconds), 1) or None,
        }

    def label_studio_controls(self) -> str:
        """No control has the name of a field, or JSON-MIN would write one over the other."""
        choices = "".join(f"<Choice value={quoteattr(label)}/>" for label in self.labels)
        return (
            '  <Text name="text" value="$text"/>\n'
            f'  <Choices name="label" toName="text" required="true">\n    {choices}\n  </Choices>\n'
        )

    def label_studio_labels(self, text: str, answer: FileAnswer) -> list[tuple[str, str, Any]]:
        """For each result, the name of its control, its type and its value."""
        return [("label", "choices", {"choices": [answer.label]})]
