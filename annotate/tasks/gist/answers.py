"""A gist is spans of a judgment, and may have a wording of its own. No spans means no gist."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from annotate.actions.decisions.decision_history import restored_by_undo
from annotate.actions.decisions.submit_decision import own_review
from annotate.actions.refusals import Refusal
from annotate.models import Decision, Item, Membership, Project, Review
from annotate.tasks.base.answers import Answers, Outcome, SentAnswer, Submission
from annotate.tasks.gist.compare_gists import prepare_comparisons, renew_comparisons
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.search.index import index_gist
from annotate.tasks.gist.vote_on_gist import vote_on_gist
from models_app.gist.law.fact_check import check_facts
from models_app.spans import Span, tidy

MAX_SPANS = 5000


class GistAnswers(Answers):
    is_label_sent = False

    def read_answer(self, member: Membership, submission: Submission) -> Decision:
        item = own_review(member, submission).item
        label, spans = gist_answer(item.document.text, submission.spans)
        wording = submission.wording if spans else ""
        if wording and not member.may_reword:
            raise Refusal(_("Only practitioners and admins can change a gist's wording."))
        if wording and not submission.checked:
            _require_supported(wording, item)
        prepare_comparisons(item, member.user, spans)
        return _gist_decision(label, spans, wording, generated=submission.generated)

    def read_settlement(self, item: Item, sent: SentAnswer) -> Decision:
        """The gist reads as `wording`, or without one as its spans do: never as an answer does."""
        label, spans = gist_answer(item.document.text, sent.spans)
        wording = "\n".join(sent.wording.splitlines()) if spans else ""
        # Whoever first gave this wording has been through its check.
        given = item.decisions.filter(wording=wording).last() if wording else None
        if wording and not (given or sent.checked):
            _require_supported(wording, item)
        generated = sent.generated or bool(given and given.generated)
        return _gist_decision(label, spans, wording, generated=generated)

    def prepare_undo(self, member: Membership, submission: Submission) -> None:
        review = own_review(member, submission)
        if restored := restored_by_undo(review.decision):
            spans = [(start, end) for start, end in restored.spans]
            prepare_comparisons(review.item, member.user, spans)

    def compare(self, review: Review) -> None:
        renew_comparisons(review)
        if not review.is_answered:
            return
        item = review.item
        review.units = len(item.judgment.sentences)
        if item.proposed_by_id:
            proposal = Outcome(spans=item.judgment.proposed_spans)
            review.unlike_model = self.count_differences(item, review, proposal)

    def count_differences(self, item: Item, review: Review, other: Outcome) -> int:
        marks = item.judgment.marks
        return sum(a != b for a, b in zip(marks(review.spans), marks(other.spans), strict=True))

    def derive_outcome(self, item: Item, answers: list[Review], required: int) -> Outcome:
        return vote_on_gist(item.judgment, answers, required)

    def outcome_spans(self, item: Item) -> list[Span]:
        return item.judgment.spans

    def save_outcome(self, item: Item, outcome: Outcome) -> None:
        judgment = item.judgment
        judgment.spans, judgment.unsettled = outcome.spans, outcome.unsettled
        judgment.worded_by = outcome.worded_by
        judgment.save(update_fields=["spans", "unsettled", "worded_by"])
        index_gist(judgment)

    def clear_outcomes(self, items: QuerySet[Item]) -> None:
        Judgment.objects.filter(item__in=items).update(spans=[], unsettled=[], worded_by=None)

    def giveaways(self, project: Project, awaiting: Q) -> QuerySet[Item]:
        """The answers on an earlier text would give away those on its revision."""
        revisions = project.items.filter(awaiting).exclude(judgment__revises=None)
        return project.items.filter(
            status=Item.Status.SUPERSEDED,
            document__external_id__in=revisions.values("document__external_id"),
        )


def gist_answer(text: str, spans: object) -> tuple[str, list[Span]]:
    """The label and tidy spans that a sender's spans amount to."""
    if not isinstance(spans, list) or len(spans) > MAX_SPANS:
        raise Refusal(_("A gist is a list of at most %(most)d spans.") % {"most": MAX_SPANS})
    if not all(_lies_within(span, text) for span in spans):
        raise Refusal(_("A span must be a start and a later end inside the judgment's text."))
    tidied = tidy(text, spans)
    return GistLabel.GIST if tidied else GistLabel.NO_GIST, tidied


def _lies_within(span: object, text: str) -> bool:
    return (
        isinstance(span, list | tuple)
        and [type(offset) for offset in span] == [int, int]
        and 0 <= span[0] < span[1] <= len(text)
    )


def _require_supported(wording: str, item: Item) -> None:
    if check_facts(wording, item.document.text):
        raise Refusal(_("The wording says things that the judgment does not. Check them."))


def _gist_decision(label: str, spans: list[Span], wording: str, *, generated: bool) -> Decision:
    return Decision(
        label=label,
        spans=list(map(list, spans)),
        wording=wording,
        generated=generated and bool(wording),
    )
