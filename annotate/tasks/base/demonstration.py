"""A task's demonstration project: its texts, its sample answers, and the pages worth a visit."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from annotate.models import Item, Membership, Project

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise


@dataclass(frozen=True)
class TourStop:
    url: str
    title: str
    explanation: str


class Demonstration:
    name: "_StrOrPromise"
    # The fictional texts, as an upload would bring them.
    files: list[Path]
    # JSON Lines. A row names an item, and its "answers" has one for each sample account.
    answers_file: Path

    def find_item(self, project: Project, row: dict[str, Any]) -> Item | None:
        return project.items.filter(document__external_id=row["id"]).first()

    def read_answer(self, item: Item, answer: dict[str, Any]) -> dict[str, Any]:
        """The fields of a `Submission` that say what the answer is."""
        return {"label": answer["label"]}

    def follow_answers(self, sample: Membership) -> None:
        """Whatever else a sample account does, once the answers are in."""

    def tour(self, admin: Membership) -> list[TourStop]:
        return []

    def delete_protected_rows(self, project: Project) -> None:
        """Those of the task's own that keep the project from being deleted."""
