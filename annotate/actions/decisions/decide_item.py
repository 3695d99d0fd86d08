from django.utils.translation import gettext as _

from annotate.actions.decisions.decision_history import restored_by_undo
from annotate.actions.decisions.submit_decision import Submission, own_review, submit_decision
from annotate.actions.outcomes.compare_answers import prepare_comparisons
from annotate.actions.refusals import Refusal
from annotate.models import Decision, Membership, Review
from annotate.tasks.causal.labels import PairLabel

PAIR_LABELS = (PairLabel.CAUSAL, PairLabel.NOT_CAUSAL, PairLabel.BAD_SPLIT)


def label_pair(member: Membership, submission: Submission, label: str) -> Review:
    """Label a pair, or change one's label."""
    require_pair_label(label)
    return submit_decision(member, submission, Decision.Action.ANSWER, label)


def skip_item(member: Membership, submission: Submission) -> Review:
    return submit_decision(member, submission, Decision.Action.SKIP)


def undo_decision(member: Membership, submission: Submission) -> Review:
    """Take back the last decision on the item, and restore the answer before it, if any."""
    if member.project.is_gist:
        review = own_review(member, submission)
        if restored := restored_by_undo(review.decision):
            spans = [(start, end) for start, end in restored.spans]
            prepare_comparisons(review.item, member.user, spans)
    return submit_decision(member, submission, Decision.Action.UNDO)


def withdraw_answer(member: Membership, submission: Submission) -> Review:
    """Leave the item without an answer. An undo restores it."""
    return submit_decision(member, submission, Decision.Action.WITHDRAW)


def require_pair_label(label: str) -> None:
    if label not in PAIR_LABELS:
        raise Refusal(_("A pair is causal, not causal or badly split."))
