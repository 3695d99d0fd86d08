"""A pair gets one label. A re-cut is the answer "badly split" with a better pair attached."""

from typing import Any

from django.utils.translation import gettext as _

from annotate.actions.queue.claim_items import FRONT
from annotate.actions.refusals import Refusal
from annotate.formats.answers import FileAnswer
from annotate.models import Decision, Item, Membership, Project, Review
from annotate.tasks.base.answers import Answers, Submission
from annotate.tasks.causal.labels import PairLabel
from annotate.tasks.causal.live_cuts import follow_recuts
from annotate.tasks.causal.reasons import Reason
from annotate.tasks.causal.recut_pair import recut_pair
from annotate.tasks.causal.runs.control_bootstrap import continue_if_reviewed

RECUT = "recut"


class CausalAnswers(Answers):
    own_actions = (RECUT,)
    own_fields = ("cause", "effect", "reason")

    def read_answer(self, member: Membership, submission: Submission) -> Decision:
        is_recut, reason = submission.action == RECUT, submission.extras.get("reason")
        decision = (
            Decision(label=PairLabel.BAD_SPLIT)
            if is_recut
            else super().read_answer(member, submission)
        )
        if reason not in (None, ""):
            if reason not in Reason.values or decision.label != PairLabel.NOT_CAUSAL:
                raise Refusal(
                    _("A reason goes with “not causal”, and is purpose, grounds or unrelated.")
                )
            decision.details = {"reason": reason}
        return decision

    def read_imported_details(self, item: Item, answer: FileAnswer) -> dict[str, Any]:
        return dict(answer.details)

    def complete_decision(self, item: Item, decision: Decision, submission: Submission) -> None:
        if submission.action == RECUT:
            decision.recut_to = recut_pair(item, *map(submission.extras.get, ("cause", "effect")))

    def follow_decision(self, review: Review, earlier: Decision | None) -> bool:
        return follow_recuts(review, earlier)

    def follow_outcome(self, item: Item) -> None:
        if item.position == FRONT:
            continue_if_reviewed(item.project)

    def unknown_label_message(self, project: Project) -> str:
        return _("A pair is causal, not causal or badly split.")
