"""Confirms a gist sentence by sentence, and then its wording."""

from dataclasses import replace

from annotate.models import Review
from annotate.tasks.base.answers import Outcome, sole_winner
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.models import Judgment
from models_app.spans import tidy


def vote_on_gist(judgment: Judgment, answers: list[Review], required: int) -> Outcome:
    outcome = _vote_on_sentences(judgment, answers, required)
    return _with_wording(judgment, outcome, answers, required)


def _vote_on_sentences(judgment: Judgment, answers: list[Review], required: int) -> Outcome:
    if all(one.spans == answers[0].spans for one in answers):
        return Outcome(answers[0].label, answers[0].spans)
    votes = zip(*(judgment.marks(one.spans) for one in answers), strict=True)
    pieces, unsettled = [], []
    for (start, end), cast in zip(judgment.sentences, votes, strict=True):
        verdict = sole_winner(cast, required)
        if verdict is None:
            unsettled.append((start, end))
            continue
        trims = [
            [(max(a, start), min(b, end)) for a, b in one.spans if a < end and start < b]
            for one, vote in zip(answers, cast, strict=True)
            if vote == verdict
        ]
        # The earliest trim stands. Of a sentence not chosen, a few words stay if enough kept some.
        if len(kept := list(filter(None, trims))) >= required:
            pieces += kept[0]
    spans = tidy(judgment.text, pieces)
    return Outcome(
        "" if unsettled else GistLabel.GIST if spans else GistLabel.NO_GIST, spans, unsettled
    )


def _with_wording(
    judgment: Judgment, outcome: Outcome, answers: list[Review], required: int
) -> Outcome:
    """Of those who chose the confirmed sentences, whoever could reword them has a vote."""
    decisions = [one.decision for one in answers if one.decision]
    if outcome.label != GistLabel.GIST or not any(one.wording for one in decisions):
        return outcome
    members = judgment.item.project.memberships.filter(user__in=[one.user_id for one in answers])
    editors = {member.user_id for member in members if member.may_reword}
    confirmed = judgment.marks(outcome.spans)
    voters = [
        one
        for one in decisions
        if (one.wording or one.user_id in editors) and judgment.marks(one.spans) == confirmed
    ]
    highlighted = "".join(judgment.text[start:end] for start, end in outcome.spans)
    votes = ["".join((one.wording or highlighted).split()) for one in voters]
    if not votes:
        return outcome
    winner = sole_winner(votes, min(required, len(votes)))
    if winner is None:
        return replace(outcome, label="")
    agreeing = (one for one, vote in zip(voters, votes, strict=True) if vote == winner)
    return replace(outcome, worded_by=next((one for one in agreeing if one.wording), None))
