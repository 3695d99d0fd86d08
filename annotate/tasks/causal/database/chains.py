"""Follows the commonest links two and three steps from what was asked."""

from dataclasses import dataclass

from annotate.tasks.causal.database.link_counts import LinkCounts, RankedEvent
from annotate.tasks.causal.database.questions import Question, Topic

# How many of the first step's events are followed, and how many of each one's at the next steps.
BRANCHES = (4, 2, 1)
# Enough to leave some when those that a chain cannot use are passed over.
CANDIDATES = 12


@dataclass(frozen=True)
class Chain:
    """Each step has the counts of the link that leads to it."""

    steps: tuple[RankedEvent, ...]

    @property
    def links(self) -> list[tuple[RankedEvent | None, RankedEvent]]:
        """Each step after the one before it. The first starts from what was asked."""
        return list(zip((None, *self.steps), self.steps, strict=False))

    @property
    def weakest(self) -> int:
        return min(step.total for step in self.steps)


def find_chains(
    counts: LinkCounts, question: Question, answers: list[RankedEvent], own: set[int]
) -> list[Chain]:
    """Two steps first, and by their weakest links. None returns to the topic's `own` events."""
    own = own | {question.topic.event_id or 0}
    ends = [Chain((event,)) for event in _usable(answers, own)][: BRANCHES[0]]
    onward: dict[int, list[RankedEvent]] = {}
    chains = []
    for width in BRANCHES[1:]:
        longer = []
        for chain in ends:
            last, passed = chain.steps[-1], own | {step.id for step in chain.steps}
            if last.id not in onward:
                asked = Question(Topic(last.name, (last.id,)), question.direction)
                onward[last.id] = counts.answers(asked, CANDIDATES)
            following = _usable(onward[last.id], passed)
            longer += [Chain((*chain.steps, event)) for event in following[:width]]
        ends = sorted(longer, key=lambda chain: -chain.weakest)
        chains += ends
    return chains


def _usable(events: list[RankedEvent], passed: set[int]) -> list[RankedEvent]:
    """A change with no subject, such as 悪化, may be about another thing in each sentence."""
    return [event for event in events if event.has_subject and event.id not in passed]
