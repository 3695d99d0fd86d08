"""A gist is spans of a judgment, with all that is published of them. No spans means no gist."""

import json
from dataclasses import replace
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from annotate.actions.decisions.decision_history import restored_by_undo
from annotate.actions.decisions.submit_decision import own_review
from annotate.actions.refusals import Refusal
from annotate.formats.answers import FileAnswer
from annotate.models import Decision, Item, Membership, Project, Review
from annotate.models.decisions import MAX_WORDING_LENGTH
from annotate.tasks.base.answers import Answers, Outcome, SentAnswer, Submission
from annotate.tasks.gist.compare_gists import prepare_comparisons, renew_comparisons
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.models import GistTerm, Judgment
from annotate.tasks.gist.precedent.models import GistKey
from annotate.tasks.gist.search.index import index_gist
from annotate.tasks.gist.vote_on_gist import vote_on_gist
from annotate.tasks.gist.wording.compose import Composition, GistInput, compose, flag_wording
from annotate.tasks.gist.wording.edits import read_edits
from annotate.tasks.gist.wording.read_gist import compose_answer, compose_settlement
from models_app.spans import Span


class GistAnswers(Answers):
    is_label_sent = False

    def read_answer(self, member: Membership, submission: Submission) -> Decision:
        review = own_review(member, submission)
        composed = compose_answer(review, submission)
        if composed.given.wording and not member.may_reword:
            raise Refusal(_("Only practitioners and admins can change a gist's wording."))
        if not submission.checked:
            _require_supported(composed, review.item)
        prepare_comparisons(review.item, member.user, composed.given.spans)
        return _gist_decision(composed, generated=submission.generated)

    def read_settlement(self, item: Item, sent: SentAnswer) -> Decision:
        """Without a wording, the gist reads as its spans do, and not as anyone worded them."""
        composed = compose_settlement(item, sent)
        wording = composed.given.wording
        # Whoever first gave this wording has been through its check.
        given = item.decisions.filter(wording=wording).last() if wording else None
        if not (given or sent.checked):
            _require_supported(composed, item)
        return _gist_decision(composed, generated=sent.generated or bool(given and given.generated))

    def read_imported_details(self, item: Item, answer: FileAnswer) -> dict[str, Any]:
        """A gist from another tool, or from before there was house style, keeps its text."""
        if not (answer.spans and answer.mark.edits):
            return {}
        try:
            edits = json.loads(answer.mark.edits)
        except (ValueError, RecursionError) as error:
            raise Refusal(_("The request is not valid JSON.")) from error
        wording = answer.mark.wording[:MAX_WORDING_LENGTH]
        given = GistInput(answer.spans, wording, read_edits(edits))
        return compose(item.document.text, given).as_details()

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
        judgment.worded_by, judgment.published = outcome.worded_by, outcome.details
        judgment.save(update_fields=["spans", "unsettled", "worded_by", "published"])
        index_gist(judgment)

    def clear_outcomes(self, items: QuerySet[Item]) -> None:
        GistTerm.objects.filter(judgment__item__in=items).delete()
        GistKey.objects.filter(judgment__item__in=items).delete()
        cleared = Judgment.objects.filter(item__in=items)
        cleared.update(spans=[], unsettled=[], worded_by=None, published={})

    def giveaways(self, project: Project, awaiting: Q) -> QuerySet[Item]:
        """The answers on an earlier text would give away those on its revision."""
        revisions = project.items.filter(awaiting).exclude(judgment__revises=None)
        return project.items.filter(
            status=Item.Status.SUPERSEDED,
            document__external_id__in=revisions.values("document__external_id"),
        )


def _require_supported(composed: Composition, item: Item) -> None:
    if flag_wording(item.document.text, composed):
        raise Refusal(_("The wording says things that the judgment does not. Check them."))


def _gist_decision(composed: Composition, *, generated: bool) -> Decision:
    given = composed.given
    if not given.spans:
        return Decision(label=GistLabel.NO_GIST)
    gist = replace(composed.gist, generated=generated and bool(given.wording))
    return Decision(
        label=GistLabel.GIST,
        spans=list(map(list, given.spans)),
        wording=given.wording,
        generated=gist.generated,
        details=replace(composed, gist=gist).as_details(),
    )
