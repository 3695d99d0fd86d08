"""Files pairs under their events, dates and source files."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import F, Q, QuerySet

from annotate.formats.upload_reader import TextRecord
from annotate.models import Document, Item, Project
from annotate.tasks.causal.database.event_rules import EventRules
from annotate.tasks.causal.database.models import ClauseEvent, EventSubject, FiledPair, SourceFile
from annotate.tasks.causal.formats.dates import day_number
from annotate.tasks.causal.models import ClausePair
from models_app.causal.events.event import ReadEvent
from models_app.causal.events.reading import event_of
from models_app.digests import exact_digest

SIDES = ("cause", "effect")
NAMES_AT_ONCE = 500
_PLACE_IN_FILE = re.compile(r"(?:[:#]\d+)+$")

PairEvents = tuple[ReadEvent | None, ReadEvent | None]


def read_events(pair: ClausePair) -> PairEvents:
    clauses = pair.clauses
    return event_of(clauses.cause), event_of(clauses.effect)


def unfiled_pairs(project: Project) -> QuerySet[ClausePair]:
    return project.pairs.filter(item__filed=None).exclude(item__status=Item.Status.CHECK)


def file_pairs(project: Project, pairs: Sequence[ClausePair], events: Sequence[PairEvents]) -> None:
    """With the project locked."""
    stored = stored_events(project, {event for both in events for event in both if event})
    rules = EventRules(project)
    files = {source_file_of(pair.item.document) for pair in pairs}
    sources = _stored_names(SourceFile, project, files)
    rows = []
    for pair, both in zip(pairs, events, strict=True):
        document = pair.item.document
        filed = FiledPair(
            item_id=pair.item.pk,
            project=project,
            source=sources[source_file_of(document)],
            day=day_number(document.date),
            key_ending=int(pair.key[-3:], 16),
        )
        for side, read in zip(SIDES, both, strict=True):
            if read:
                event = rules.event_for(stored[read.name], getattr(pair, f"{side}_words"))
                setattr(filed, f"{side}_read_id", stored[read.name].pk)
                setattr(filed, f"{side}_event_id", event.pk)
                setattr(filed, f"{side}_subject_id", event.subject_id)
        rows.append(filed)
    FiledPair.objects.bulk_create(rows)


def source_file_of(document: Document) -> str:
    return _PLACE_IN_FILE.sub("", document.source)


def stored_events(project: Project, events: Iterable[ReadEvent]) -> dict[str, ClauseEvent]:
    """By the names that they are read as. Those that the project lacks are added."""
    ordered = sorted(events)
    stored: dict[str, ClauseEvent] = {}
    for start in range(0, len(ordered), NAMES_AT_ONCE):
        wanted = {event.name: event for event in ordered[start : start + NAMES_AT_ONCE]}
        for field in ("name", "read_as"):
            found = project.clause_events.filter(**{f"{field}__in": list(wanted)})
            stored |= {getattr(event, field): event for event in found}
        new = [event for name, event in wanted.items() if name not in stored]
        subjects = _stored_names(EventSubject, project, {event.subject for event in new} - {""})
        added = ClauseEvent.objects.bulk_create(
            ClauseEvent(
                project=project, name=one.name, read_as=one.name, subject=subjects.get(one.subject)
            )
            for one in new
        )
        stored |= {event.name: event for event in added}
    return stored


def _stored_names(
    table: type[EventSubject | SourceFile], project: Project, names: set[str]
) -> dict[str, Any]:
    """The project's rows of these names. Those that it lacks are added."""
    rows: Any = table.objects
    stored = {row.name: row for row in rows.filter(project=project, name__in=names)}
    new = [table(project=project, name=name) for name in sorted(names - stored.keys())]
    return stored | {row.name: row for row in rows.bulk_create(new)}


def add_missing_dates(project: Project, records: Iterable[TextRecord]) -> None:
    """A text that is imported again gives its date to the stored copy, if that has none."""
    digests = defaultdict(list)
    for record in records:
        if record.date:
            digests[record.date].append(exact_digest(record.text))
    for date, some in digests.items():
        if undated := list(project.documents.filter(digest__in=some, date="").values_list("pk")):
            keys = [key for (key,) in undated]
            Document.objects.filter(pk__in=keys).update(date=date)
            FiledPair.objects.filter(item__document__in=keys).update(day=day_number(date))


def forget_unused_names(project: Project) -> None:
    """With the project locked, after pairs were deleted. What an admin has edited stays."""

    def named_in(column: str) -> Q:
        return Q(pk__in=project.filed_pairs.exclude(**{column: None}).values(column))

    events = project.clause_events
    edited = [*EventRules(project).events]
    unused = events.exclude(named_in("cause_read") | named_in("effect_read")).exclude(pk__in=edited)
    unused.filter(name=F("read_as")).delete()
    project.subjects.filter(events=None).delete()
    project.source_files.exclude(named_in("source")).delete()
