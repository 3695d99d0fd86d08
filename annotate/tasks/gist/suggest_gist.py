"""Asks the model in use about a judgment that is not in the project."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q

from annotate.actions.queue.claim_items import items_open_to
from annotate.actions.versions.predict_text import (
    begin_prediction,
    blind_item_refusal,
    blind_reviews,
    predict_text,
    refuse_or_finalise,
)
from annotate.formats.languages import require_chinese
from annotate.models import Item, Membership, User
from annotate.near_duplicates import letters_of
from annotate.tasks.gist.models import Judgment
from models_app.digests import wording_digest
from models_app.gist.law.cases import read_case
from models_app.gist.reflow import gist_text
from models_app.spans import merge

MOST_CHARACTERS = 200_000
# The percentage of characters that two openings have in common, in order.
SAME_OPENING = 55
OPENING = 2000
RUN_LENGTH = 8
RUNS_SAMPLED = 100
SHARED_RUNS = 0.5


def suggest_gist(member: Membership, text: str) -> dict[str, Any]:
    require_chinese(text, "text")
    begin_prediction(member)
    _guard_blind_judgments(member.user, text)
    version, answer = predict_text(member, text)
    spans = merge(text, answer["spans"])
    known = read_case(text).category in version.details["kinds"]
    gist = gist_text(text, spans)
    return answer | {"spans": spans, "gist": gist, "known_kind": known, "version": version.number}


def _guard_blind_judgments(user: User, text: str) -> None:
    """A judgment can be read before it is claimed, so those in the queue count too."""
    asked = AskedJudgment(text)
    for member in user.memberships.filter(project__kind="gist"):
        if any(asked.repeats(item.document.text) for item in _blind_in_queue(member, text)):
            raise blind_item_refusal()
        texts = blind_reviews(member).values_list("pk", "item__document__text").iterator(50)
        refuse_or_finalise([key for key, stored in texts if asked.repeats(stored)])


def _blind_in_queue(member: Membership, text: str) -> Iterator[Item]:
    """Found by wording or case number, since the queue is too long to compare with."""
    same = Q(wording_digest=wording_digest(text))
    if number := read_case(text).number:
        same |= Q(number=number)
    found = Judgment.objects.filter(same).values("pk")
    for item in items_open_to(member.project, member.user).filter(pk__in=found):
        if (
            item.blind
            if item.opened
            else member.project.task.queueing.falls_blind(member.project, item)
        ):
            yield item


class AskedJudgment:
    """Runs of characters find an excerpt or a padded copy, and the opening finds a respelt one."""

    def __init__(self, text: str) -> None:
        self.letters = letters_of(text)
        self.runs = {self.letters[at : at + RUN_LENGTH] for at in range(len(self.letters))}
        self.sample = _sampled_runs(self.letters)

    def repeats(self, text: str) -> bool:
        from rapidfuzz.fuzz import ratio

        letters = letters_of(text)
        sample = _sampled_runs(letters)
        return (
            ratio(self.letters[:OPENING], letters[:OPENING]) >= SAME_OPENING
            or sum(run in self.runs for run in sample) >= SHARED_RUNS * len(sample)
            or sum(run in letters for run in self.sample) >= SHARED_RUNS * len(self.sample)
        )


def _sampled_runs(letters: str) -> list[str]:
    starts = range(0, max(1, len(letters) - RUN_LENGTH), max(1, len(letters) // RUNS_SAMPLED))
    return [letters[at : at + RUN_LENGTH] for at in starts]
