"""What an answer is, and how people's answers become an item's outcome."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any
from uuid import UUID, uuid4

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from annotate.actions.refusals import Refusal
from annotate.formats.answers import FileAnswer
from annotate.models import Decision, Item, Membership, Project, Review
from models_app.spans import Span


@dataclass(frozen=True, kw_only=True)
class SentAnswer:
    """An answer or a settlement as it arrives, before the task has checked it."""

    label: str = ""
    spans: object = None
    wording: str = ""
    generated: bool = False
    # The sender has seen what the fact check flags in the wording.
    checked: bool = False
    # What the sender changed in the details that the task would give the answer.
    edits: object = None


@dataclass(frozen=True)
class Submission(SentAnswer):
    """A decision that a reviewer sends, from a page or through the API."""

    review_id: int
    # The review's revision as the sender last saw it.
    revision: int
    _: KW_ONLY
    action: str = Decision.Action.ANSWER
    # The values of the task's `Answers.own_fields`.
    extras: Mapping[str, object] = field(default_factory=dict)
    key: UUID = field(default_factory=uuid4)
    # The keys of requests that got no reply, and that this one overrides if they were stored.
    replaces: Sequence[UUID] = ()
    seconds: float = 0
    comment: str = ""
    unsure: bool = False


@dataclass(frozen=True)
class Outcome:
    # Empty until the whole item is confirmed.
    label: str = ""
    spans: list[Span] = field(default_factory=list)
    # The parts of the text that people still differ on.
    unsettled: list[Span] = field(default_factory=list)
    # The answer or settlement whose wording was confirmed.
    worded_by: Decision | None = None
    # As a decision has them.
    details: dict[str, Any] = field(default_factory=dict)


class Answers:
    """As it stands, an answer is one label, and is confirmed when enough people give it."""

    # Ways to answer beside "answer", and the fields that a request for them holds.
    own_actions: tuple[str, ...] = ()
    own_fields: tuple[str, ...] = ()
    # False where the label follows from the spans, and nobody sends one.
    is_label_sent = True

    def read_answer(self, member: Membership, submission: Submission) -> Decision:
        """An unsaved decision that holds the answer, or a refusal.

        The project is not locked yet, so this is the place for slow checks.
        """
        return Decision(label=self._known_label(member.project, submission.label))

    def read_settlement(self, item: Item, sent: SentAnswer) -> Decision:
        """The same, for an adjudicator's answer."""
        return Decision(label=self._known_label(item.project, sent.label))

    def read_imported_details(self, item: Item, answer: FileAnswer) -> dict[str, Any]:
        """A decision's `details`, for an answer from a file, or a refusal."""
        return {}

    def prepare_undo(self, member: Membership, submission: Submission) -> None:
        """Do any slow work that restoring the earlier answer needs, before the lock is taken."""

    def complete_decision(self, item: Item, decision: Decision, submission: Submission) -> None:
        """With the project locked, add to the decision whatever one of `own_actions` needs."""

    def follow_decision(self, review: Review, earlier: Decision | None) -> bool:
        """React to a review that has changed from `earlier`. True if that changed other rows."""
        return False

    def compare(self, review: Review) -> None:
        """Set the counts that statistics read from a changed review, which the caller saves."""
        item = review.item
        if review.is_answered and item.proposed_by_id:
            review.unlike_model = self.count_differences(item, review, Outcome(item.proposed_label))

    def count_differences(self, item: Item, review: Review, other: Outcome) -> int | None:
        """On how many of its units the answer differs. None if the two cannot be compared."""
        if item.project.task.faulty_label in (review.label, other.label):
            return None
        return int(review.label != other.label)

    def derive_outcome(self, item: Item, answers: list[Review], required: int) -> Outcome:
        """From at least `required` answers, the earliest first, on an item that is not settled."""
        return Outcome(str(sole_winner([one.label for one in answers], required) or ""))

    def outcome_spans(self, item: Item) -> list[Span]:
        """Those that `save_outcome` stored."""
        return []

    def save_outcome(self, item: Item, outcome: Outcome) -> None:
        """Store what the outcome holds beyond its label, which the item has already."""

    def clear_outcomes(self, items: QuerySet[Item]) -> None:
        """Take back what `save_outcome` stored."""

    def follow_outcome(self, item: Item) -> None:
        """React to the outcome of an ordinary item, which may have just changed."""

    def giveaways(self, project: Project, awaiting: Q) -> QuerySet[Item] | None:
        """Other items whose answers would give away those of the items that match `awaiting`."""
        return None

    def unknown_label_message(self, project: Project) -> str:
        return _("The label must be one of: %(labels)s.") % {
            "labels": ", ".join(project.task.labels.values)
        }

    def _known_label(self, project: Project, label: str) -> str:
        if label not in project.task.labels.values:
            raise Refusal(self.unknown_label_message(project))
        return label


def sole_winner(votes: Iterable[Hashable], required: int) -> Hashable | None:
    """The one answer that enough people gave; None if there is none, or a second."""
    winners = [vote for vote, count in Counter(votes).items() if count >= required]
    return winners[0] if len(winners) == 1 else None
