"""The whole gist that several people's answers amount to, once its sentences are confirmed."""

from dataclasses import replace
from typing import Any

from annotate.models import Decision
from annotate.tasks.base.answers import Outcome, sole_winner
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.wording.compose import GistInput, compose
from annotate.tasks.gist.wording.edits import Edits, read_edits
from annotate.tasks.gist.wording.published import earlier_keywords, stored_decision
from models_app.gist.wording.compose import compose_gist
from models_app.spans import Span


def vote_on_wording(
    judgment: Judgment,
    outcome: Outcome,
    voters: list[Decision],
    everyone: list[Decision],
    required: int,
) -> Outcome:
    """`voters` chose the confirmed sentences. If they differ on the rest, there is no label."""
    spans = [(start, end) for start, end in outcome.spans]
    is_styled = any(one.details for one in everyone)
    agreeing = _agreeing_on_words(judgment, spans, voters, required, is_styled=is_styled)
    fields = _agreed_fields(voters, required)
    if agreeing is None or fields is None:
        return replace(outcome, label="")
    worded_by = next((one for one in agreeing if one.wording), None)
    if not is_styled:
        return replace(outcome, worded_by=worded_by)
    first = worded_by or next(iter(agreeing), None)
    taken_back = _edits(first).taken_back if first else None
    edits = Edits(taken_back, **_agreed_masks(everyone), **fields)
    given = GistInput(spans, worded_by.wording if worded_by else "", edits)
    stored = list(filter(None, (stored_decision(one) for one in voters if one.details)))
    if same := next((one for one in stored if one.given == given), None):
        return replace(outcome, worded_by=worded_by, details=same.as_details())
    keywords = earlier_keywords(judgment.item.project_id, judgment.item)
    composed = compose(judgment.text, given, keywords, stored)
    gist = replace(composed.gist, generated=bool(worded_by and worded_by.generated))
    return replace(outcome, worded_by=worded_by, details=replace(composed, gist=gist).as_details())


def _agreeing_on_words(
    judgment: Judgment, spans: list[Span], voters: list[Decision], required: int, *, is_styled: bool
) -> list[Decision] | None:
    """Whoever changed the words has a vote, and so has whoever could have reworded them."""
    changed = [one for one in voters if one.wording or _edits(one).taken_back]
    if not changed:
        return voters
    members = judgment.item.project.memberships.filter(user__in=[one.user_id for one in voters])
    editors = {member.user_id for member in members if member.may_reword}
    voters = [one for one in voters if one in changed or one.user_id in editors]

    def words(decision: Decision) -> str:
        if decision.wording:
            return decision.wording
        if is_styled:
            return compose_gist(judgment.text, spans, _edits(decision).taken_back or ()).wording
        return "".join(judgment.text[start:end] for start, end in spans)

    votes = ["".join(words(one).split()) for one in voters]
    winner = sole_winner(votes, min(required, len(votes)))
    if winner is None:
        return None
    return [one for one, vote in zip(voters, votes, strict=True) if vote == winner]


def _agreed_fields(voters: list[Decision], required: int) -> dict[str, Any] | None:
    """A change stands against the suggestion, but not against another change."""
    agreed: dict[str, Any] = {}
    for name in ("statutes", "keywords", "headline"):
        values = [getattr(_edits(one), name) for one in voters]
        given = [value for value in values if value is not None]
        votes = [frozenset(value) if name == "keywords" else value for value in given]
        if votes:
            winner = sole_winner(votes, min(required, len(votes)))
            if winner is None:
                return None
            agreed[name] = given[votes.index(winner)]
    return agreed


def _agreed_masks(everyone: list[Decision]) -> dict[str, Any]:
    """A name is masked if anyone would mask it."""
    edits = list(map(_edits, everyone))
    mask = tuple(dict.fromkeys(name for one in edits for name in one.mask or ()))
    first = next((one.unmask or () for one in edits), ())
    unmask = tuple(name for name in first if all(name in (one.unmask or ()) for one in edits))
    return {"mask": mask or None, "unmask": unmask or None}


def _edits(decision: Decision) -> Edits:
    return read_edits(decision.details.get("edits"))
