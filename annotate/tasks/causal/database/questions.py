"""What is asked of the database: which events, in which direction, and within which documents."""

from dataclasses import dataclass
from typing import Any

from annotate.models import Project
from annotate.tasks.causal.database.edit_events import after_merges, event_named, event_with_key
from annotate.tasks.causal.database.models import ClauseEvent
from annotate.tasks.causal.formats.dates import day_number
from models_app.causal.events.reading import event_of, subjects_of

EFFECTS, CAUSES = DIRECTIONS = ("effects", "causes")


@dataclass(frozen=True)
class Topic:
    """One event, or every event about a subject. It has no keys if the project has neither."""

    name: str
    keys: tuple[int, ...]
    is_subject: bool = False

    @classmethod
    def of_event(cls, event: ClauseEvent) -> "Topic":
        return cls(event.name, (event.pk,))

    @property
    def event_id(self) -> int | None:
        return self.keys[0] if self.keys and not self.is_subject else None


@dataclass(frozen=True)
class Question:
    topic: Topic
    direction: str = EFFECTS

    @property
    def side(self) -> str:
        """The side of a pair on which the topic stands."""
        return "cause" if self.direction == EFFECTS else "effect"

    @property
    def asked_column(self) -> str:
        return f"{self.side}_{'subject' if self.topic.is_subject else 'event'}"

    @property
    def answer_column(self) -> str:
        return "effect_event" if self.direction == EFFECTS else "cause_event"

    @property
    def opposite(self) -> "Question":
        return Question(self.topic, CAUSES if self.direction == EFFECTS else EFFECTS)


def read_question(project: Project, asked: dict[str, Any]) -> Question | None:
    """From the fields of `QuestionForm`. Typed words count before an event's key."""
    if asked.get("about"):
        topic = find_topic(project, asked["about"])
    elif asked.get("event") is not None:
        topic = Topic.of_event(after_merges(event_with_key(project, asked["event"])))
    else:
        return None
    return Question(topic, asked.get("direction") or EFFECTS)


def find_topic(project: Project, typed: str) -> Topic:
    """A clause or an event's name finds that event, and a bare word every event about it."""
    read = event_of(typed)
    is_bare = not {"＋", "+"} & set(typed) and read and not (read.change or read.denied)
    event = event_named(project, typed)
    if event and project.event_splits.filter(target=event).exists():
        return Topic.of_event(after_merges(event))
    event = event or (event_named(project, read.name) if read else None)
    if is_bare and not (event and (event.merged_into_id or event.name != event.read_as)):
        subjects = project.subjects.filter(name__in=subjects_of(typed))
        if keys := dict(subjects.order_by("name").values_list("name", "pk")):
            # Named for what was found, which may be only a part of what was typed.
            name = typed if typed in keys else "・".join(keys)
            return Topic(name, tuple(keys.values()), is_subject=True)
    return Topic.of_event(after_merges(event)) if event else Topic(typed, ())


def document_conditions(project: Project, asked: dict[str, Any]) -> dict[str, Any]:
    """On `FiledPair`, from `since`, `until` and `source`. No date is within any period."""
    conditions: dict[str, Any] = {}
    if asked.get("since") or asked.get("until"):
        first, last = asked.get("since") or "0001", asked.get("until") or "9999"
        conditions["day__range"] = day_number(first), day_number(last, "99")
    if asked.get("source"):
        files = project.source_files.filter(name=asked["source"])
        conditions["source__in"] = list(files.values_list("pk", flat=True))
    return conditions
