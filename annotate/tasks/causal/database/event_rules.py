"""Where the admins' merges and splits send a clause."""

from collections import defaultdict

from annotate.models import Project
from annotate.tasks.causal.database.models import ClauseEvent, EventSplit


class EventRules:
    def __init__(self, project: Project) -> None:
        # Every event that a rule names, by its key.
        self.events: dict[int, ClauseEvent] = {}
        self.splits: dict[int, list[EventSplit]] = defaultdict(list)
        for split in project.event_splits.select_related("event", "target").order_by("pk"):
            self.splits[split.event_id].append(split)
            self.events |= {split.event_id: split.event, split.target_id: split.target}
        merged = ClauseEvent.objects.filter(merged_into__gt=0).select_related("merged_into")
        # The project is compared here, so that the query reads the few merged events alone.
        for event in merged:
            if event.merged_into and event.project_id == project.pk:
                self.events |= {event.pk: event, event.merged_into.pk: event.merged_into}

    def event_for(self, read: ClauseEvent, words: str) -> ClauseEvent:
        """For a clause that was read as one event, and that has these `searchable` words."""
        event = read
        # What was split off may have been merged back, so each split applies once.
        applied: list[EventSplit] = []
        while True:
            splits = (one for one in self.splits[event.pk] if one not in applied)
            if split := next((one for one in splits if one.word in words), None):
                applied.append(split)
                event = split.target
            elif event.merged_into_id:
                event = self.events[event.merged_into_id]
            else:
                return event

    def reachable_from(self, key: int) -> set[int]:
        """The events under which a clause of this one can end up, itself among them."""
        reached, waiting = set(), [key]
        while waiting:
            if (key := waiting.pop()) not in reached:
                reached.add(key)
                waiting += [split.target_id for split in self.splits[key]]
                if (event := self.events.get(key)) and event.merged_into_id:
                    waiting.append(event.merged_into_id)
        return reached
