"""Confirms a gist sentence by sentence, and then the rest of it."""

from annotate.models import Review
from annotate.tasks.base.answers import Outcome, sole_winner
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.wording.vote import vote_on_wording
from models_app.spans import tidy


def vote_on_gist(judgment: Judgment, answers: list[Review], required: int) -> Outcome:
    outcome = _vote_on_sentences(judgment, answers, required)
    if outcome.label != GistLabel.GIST:
        return outcome
    confirmed = judgment.marks(outcome.spans)
    decisions = [one.decision for one in answers if one.decision and one.spans]
    voters = [one for one in decisions if judgment.marks(one.spans) == confirmed]
    return vote_on_wording(judgment, outcome, voters, decisions, required)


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
