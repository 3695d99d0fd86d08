"""The answer to a question, and the graph that the page draws of it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from annotate.tasks.causal.database.chains import Chain, find_chains
from annotate.tasks.causal.database.link_counts import LinkCounts, RankedEvent
from annotate.tasks.causal.database.questions import EFFECTS, Question

USUAL_ANSWERS = 15
MOST_ANSWERS = 500
EVENTS_OF_A_SUBJECT = 12
DRAWN_ANSWERS = 9
OPPOSITE_ANSWERS = 4
CENTRE = "asked"


@dataclass(frozen=True)
class Neighbourhood:
    question: Question
    answers: list[RankedEvent]
    has_more: bool
    # The answers to the question in the other direction.
    opposite: list[RankedEvent]
    # For a subject, the events about it that the answers are linked with.
    own_events: list[RankedEvent]
    chains: list[Chain]

    @classmethod
    def of(cls, counts: LinkCounts, question: Question, most: int | None) -> "Neighbourhood":
        most = most or USUAL_ANSWERS
        answers = counts.answers(question, most + 1)
        own = counts.events_of_subject(question, EVENTS_OF_A_SUBJECT)
        return cls(
            question,
            answers[:most],
            len(answers) > most,
            counts.answers(question.opposite, OPPOSITE_ANSWERS),
            own,
            find_chains(counts, question, answers[:most], {event.id for event in own}),
        )

    def graph(self, address: Callable[..., str]) -> list[dict[str, Any]]:
        """Cytoscape's elements. `address` gives that of a page, with changes to its query."""
        direction, topic = self.question.direction, self.question.topic
        ahead = 1 if direction == EFFECTS else -1
        nodes = {CENTRE: {"id": CENTRE, "label": topic.name, "column": 0}}
        edges = {}

        def add(start: str, event: RankedEvent, column: int, /, **query: Any) -> None:
            if event.id == topic.event_id:
                return
            key, walk = str(event.id), address("question", about=None, event=event.id)
            nodes.setdefault(key, {"id": key, "label": event.name, "column": column, "url": walk})
            source, target = (start, key) if column > 0 else (key, start)
            edges[source, target] = {
                "id": f"{source}-{target}",
                "source": source,
                "target": target,
                "confirmed": event.confirmed,
                "total": event.total,
                "url": address("link_pairs", other=event.id, **query),
            }

        for event in self.answers[:DRAWN_ANSWERS]:
            add(CENTRE, event, ahead)
        for event in self.opposite:
            add(CENTRE, event, -ahead, direction=self.question.opposite.direction)
        for chain in self.chains:
            add(CENTRE, chain.steps[0], ahead)
            for step, (start, event) in enumerate(pairwise(chain.steps), 2):
                add(str(start.id), event, ahead * step, about=None, event=start.id)
        return [{"data": element} for element in (*nodes.values(), *edges.values())]
