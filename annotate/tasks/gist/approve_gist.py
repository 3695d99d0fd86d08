from django.utils.translation import gettext as _

from annotate.actions.decisions.submit_decision import Submission, own_review, submit_decision
from annotate.actions.outcomes.compare_answers import prepare_comparisons
from annotate.actions.refusals import Refusal
from annotate.models import Decision, Membership, Review
from annotate.tasks.gist.labels import GistLabel
from models_app.gist.law.fact_check import check_facts
from models_app.spans import Span, tidy

MAX_SPANS = 5000


def approve_gist(member: Membership, submission: Submission, spans: object) -> Review:
    """Approve a gist. No spans means that the judgment has none."""
    item = own_review(member, submission).item
    text = item.document.text
    label, chosen = gist_answer(text, spans)
    if chosen and submission.wording:
        if not member.may_reword:
            raise Refusal(_("Only practitioners and admins can change a gist's wording."))
        if not submission.checked and check_facts(submission.wording, text):
            raise Refusal(_("The wording says things that the judgment does not. Check them."))
    prepare_comparisons(item, member.user, chosen)
    return submit_decision(member, submission, Decision.Action.ANSWER, label, chosen)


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
