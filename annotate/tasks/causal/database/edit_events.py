"""An admin's corrections to events. They hold for pairs that are added later too."""

from collections import defaultdict

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from annotate.actions.record_event import record_event
from annotate.actions.refusals import Gone, Refusal, Stale
from annotate.models import Event, Membership, Project
from annotate.tasks.causal.database.event_rules import EventRules
from annotate.tasks.causal.database.file_pairs import NAMES_AT_ONCE, SIDES
from annotate.tasks.causal.database.models import ClauseEvent, FiledPair
from models_app.causal.events.reading import event_of
from models_app.causal.searching import folded
from models_app.problems import gettext_noop


@transaction.atomic
def rename_event(admin: Membership, event_id: int, name: str) -> ClauseEvent:
    event = _unmerged(_locked_event(admin, event_id))
    if name != event.name:
        _require_free(admin.project, name, but=event)
        _record(admin, gettext_noop("Renamed the event %(event)s to %(name)s."), event, name)
        event.name = name
        event.save(update_fields=["name"])
    return event


@transaction.atomic
def merge_event(admin: Membership, event_id: int, name: str) -> ClauseEvent:
    """Into the event of that name, which it gives."""
    event = _unmerged(_locked_event(admin, event_id))
    if not (named := event_named(admin.project, name)):
        raise Refusal(_("No event is named %(name)s.") % {"name": name})
    if (target := after_merges(named)) == event:
        raise Refusal(_("Choose another event to merge this one into."))
    event.merged_into = target
    event.save(update_fields=["merged_into"])
    _refile(admin.project, {event.pk})
    _record(admin, gettext_noop("Merged the event %(event)s into %(name)s."), event, target.name)
    return target


@transaction.atomic
def unmerge_event(admin: Membership, event_id: int) -> ClauseEvent:
    event = _locked_event(admin, event_id)
    if target := event.merged_into:
        homes = EventRules(admin.project).reachable_from(event.pk)
        event.merged_into = None
        event.save(update_fields=["merged_into"])
        _refile(admin.project, homes)
        template = gettext_noop("Took the event %(event)s out of %(name)s again.")
        _record(admin, template, event, target.name)
    return event


@transaction.atomic
def split_event(admin: Membership, event_id: int, word: str, name: str) -> ClauseEvent:
    """Its clauses that hold the word become a new event, which it gives."""
    event, project = _unmerged(_locked_event(admin, event_id)), admin.project
    _require_free(project, name)
    read = event_of(name.replace("+", "＋").partition("＋")[0])
    about = read.subject if read else ""
    subject = project.subjects.get_or_create(name=about)[0] if about else None
    target = project.clause_events.create(name=name, read_as=name, subject=subject)
    project.event_splits.create(event=event, word=folded(word), target=target)
    if not (folded(word) and _refile(project, {event.pk})):
        raise Refusal(_("No clause of this event holds %(word)s.") % {"word": word})
    _record(admin, gettext_noop("Split %(name)s off the event %(event)s."), event, name)
    return target


def event_named(project: Project, name: str) -> ClauseEvent | None:
    """By its present name, or else by the one that it was read as. A plain + will do for ＋."""
    for spelling in dict.fromkeys([name, name.replace("+", "＋")]):
        for column in ("name", "read_as"):
            if event := next(iter(project.clause_events.filter(**{column: spelling})), None):
                return event
    return None


def after_merges(event: ClauseEvent) -> ClauseEvent:
    while event.merged_into:
        event = event.merged_into
    return event


def event_with_key(project: Project, event_id: int) -> ClauseEvent:
    if event := project.clause_events.filter(pk=event_id).first():
        return event
    raise Gone(_("This project has no such event."))


def _locked_event(admin: Membership, event_id: int) -> ClauseEvent:
    admin.require_admin()
    admin.project.lock()
    return event_with_key(admin.project, event_id)


def _unmerged(event: ClauseEvent) -> ClauseEvent:
    if event.merged_into:
        raise Stale(_("This event has been merged into %(name)s.") % {"name": event.merged_into})
    return event


def _require_free(project: Project, name: str, but: ClauseEvent | None = None) -> None:
    taken = project.clause_events.filter(Q(name=name) | Q(read_as=name))
    if any(event != but for event in taken):
        raise Refusal(_("Another event is named %(name)s already.") % {"name": name})


def _refile(project: Project, event_ids: set[int]) -> int:
    """Applies the rules anew to the clauses under these events, and gives how many moved."""
    rules, moved = EventRules(project), 0
    for side in SIDES:
        rows = FiledPair.objects.filter(**{f"{side}_event__in": event_ids})
        reads = ClauseEvent.objects.filter(pk__in=rows.values(f"{side}_read")).in_bulk()
        moves = defaultdict(list)
        columns = "pk", f"{side}_read", f"{side}_event", f"item__pair__{side}_words"
        for key, read, present, words in rows.values_list(*columns):
            if (event := rules.event_for(reads[read], words)).pk != present:
                moves[event].append(key)
        for event, keys in moves.items():
            home = {f"{side}_event": event.pk, f"{side}_subject": event.subject_id}
            for start in range(0, len(keys), NAMES_AT_ONCE):
                some = keys[start : start + NAMES_AT_ONCE]
                moved += FiledPair.objects.filter(pk__in=some).update(**home)
    return moved


def _record(admin: Membership, template: str, event: ClauseEvent, name: str) -> None:
    record_event(Event.Category.DATABASE, admin, template, event=event.name, name=name)
