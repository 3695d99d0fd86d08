"""A pair gets one label. A re-cut is the answer "badly split" with a better pair attached."""

from django.utils.translation import gettext as _

from annotate.actions.queue.claim_items import FRONT
from annotate.models import Decision, Item, Membership, Project, Review
from annotate.tasks.base.answers import Answers, Submission
from annotate.tasks.causal.labels import PairLabel
from annotate.tasks.causal.live_cuts import follow_recuts
from annotate.tasks.causal.recut_pair import recut_pair
from annotate.tasks.causal.runs.control_bootstrap import continue_if_reviewed

RECUT = "recut"


class CausalAnswers(Answers):
    own_actions = (RECUT,)
    own_fields = ("cause", "effect")

    def read_answer(self, member: Membership, submission: Submission) -> Decision:
        if submission.action == RECUT:
            return Decision(label=PairLabel.BAD_SPLIT)
        return super().read_answer(member, submission)

    def complete_decision(self, item: Item, decision: Decision, submission: Submission) -> None:
        if submission.action == RECUT:
            decision.recut_to = recut_pair(item, *map(submission.extras.get, self.own_fields))

    def follow_decision(self, review: Review, earlier: Decision | None) -> bool:
        return follow_recuts(review, earlier)

    def follow_outcome(self, item: Item) -> None:
        if item.position == FRONT:
            continue_if_reviewed(item.project)

    def unknown_label_message(self, project: Project) -> str:
        return _("A pair is causal, not causal or badly split.")
