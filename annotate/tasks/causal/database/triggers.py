"""The SQL that keeps the database's counts up to date, on SQLite and on PostgreSQL.

Answers, new proposals, draws, imports and settings all change whether a pair counts, many of
them in bulk. Triggers follow every such change in its own transaction, so none can be missed.
"""

from typing import NamedTuple

from django.db import connection, transaction

UNCOUNTED, PROPOSED, CONFIRMED = range(3)
# For each pair of columns, the pairs are counted by the second for each value of the first.
TALLIED = (
    ("cause_event", "effect_event"),
    ("effect_event", "cause_event"),
    ("cause_subject", "effect_event"),
    ("effect_subject", "cause_event"),
    ("cause_subject", "cause_event"),
    ("effect_subject", "effect_event"),
    ("project", "cause_event"),
)

# The same pairs as `pairs.matching_pairs` lists by default, before anything is hidden from one
# person alone. A pair falls blind as in `blind_pairs.py`.
_STANDING = f"""(
    SELECT CASE
        WHEN item.evaluation_id IS NOT NULL THEN {UNCOUNTED}
        WHEN item.status NOT IN ('open', 'confirmed', 'disputed') THEN {UNCOUNTED}
        WHEN item.status = 'open' AND (item.blind OR NOT item.opened
            AND annotate_filedpair.key_ending < 4096 * project.blind_percent / 100) THEN {UNCOUNTED}
        WHEN item.label = 'causal' THEN {CONFIRMED}
        WHEN item.label = '' AND item.probability >= 0.5 THEN {PROPOSED}
        ELSE {UNCOUNTED}
    END
    FROM annotate_item item JOIN annotate_project project ON project.id = item.project_id
    WHERE item.id = annotate_filedpair.item_id
)"""
_INSERT_TALLY = 'INSERT INTO annotate_tally ("columns", asked, answer, confirmed, total)'


class _Trigger(NamedTuple):
    name: str
    change: str
    table: str
    condition: str
    statements: list[str]


def _restand(condition: str) -> str:
    return (
        f"UPDATE annotate_filedpair SET standing = {_STANDING} "
        f"WHERE {condition} AND standing <> {_STANDING}"
    )


def _counts(row: str) -> str:
    return (
        f"{row}.standing <> {UNCOUNTED} "
        f"AND {row}.cause_event_id IS NOT NULL AND {row}.effect_event_id IS NOT NULL"
    )


def _confirmed(row: str) -> str:
    return f"CASE WHEN {row}.standing = {CONFIRMED} THEN 1 ELSE 0 END"


def _additions() -> list[str]:
    return [
        f"{_INSERT_TALLY} SELECT {number}, new.{asked}_id, new.{answer}_id, {_confirmed('new')}, 1 "
        f"WHERE new.{asked}_id IS NOT NULL "
        'ON CONFLICT ("columns", asked, answer) DO UPDATE SET total = annotate_tally.total + 1, '
        "confirmed = annotate_tally.confirmed + excluded.confirmed"
        for number, (asked, answer) in enumerate(TALLIED)
    ]


def _subtractions() -> list[str]:
    statements = []
    for number, (asked, answer) in enumerate(TALLIED):
        row = f'"columns" = {number} AND asked = old.{asked}_id AND answer = old.{answer}_id'
        statements += [
            "UPDATE annotate_tally "
            f"SET total = total - 1, confirmed = confirmed - {_confirmed('old')} WHERE {row}",
            # The + keeps SQLite to the index that finds the one row.
            f"DELETE FROM annotate_tally WHERE {row} AND +total = 0",
        ]
    return statements


def _triggers() -> list[_Trigger]:
    filed = "annotate_filedpair"
    refiled = "UPDATE OF standing, cause_event_id, effect_event_id"
    return [
        _Trigger(
            "item_changed",
            "UPDATE OF status, label, evaluation_id, probability, blind, opened",
            "annotate_item",
            "true",
            [_restand("item_id = new.id")],
        ),
        _Trigger(
            "blind_share_changed",
            "UPDATE OF blind_percent",
            "annotate_project",
            "old.blind_percent <> new.blind_percent",
            [_restand("project_id = new.id")],
        ),
        # A new row is uncounted until this gives it its standing.
        _Trigger("pair_filed", "INSERT", filed, "true", [_restand("item_id = new.item_id")]),
        _Trigger("pair_entered", refiled, filed, _counts("new"), _additions()),
        _Trigger("pair_left", refiled, filed, _counts("old"), _subtractions()),
        _Trigger("pair_deleted", "DELETE", filed, _counts("old"), _subtractions()),
    ]


def _creation(trigger: _Trigger) -> list[str]:
    name, body = f"riyu_{trigger.name}", "".join(f"{one}; " for one in trigger.statements)
    head = (
        f"CREATE TRIGGER {name} AFTER {trigger.change} ON {trigger.table} "
        f"FOR EACH ROW WHEN ({trigger.condition})"
    )
    if connection.vendor == "sqlite":
        return [f"{head} BEGIN {body} END"]
    return [
        f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql "
        f"AS $$ BEGIN {body} RETURN NULL; END $$",
        f"{head} EXECUTE FUNCTION {name}()",
    ]


def _recount() -> list[str]:
    return [
        _restand("true"),
        "DELETE FROM annotate_tally",
        *(
            f"{_INSERT_TALLY} SELECT {number}, {asked}_id, {answer}_id, "
            f"SUM({_confirmed('filed')}), COUNT(*) FROM annotate_filedpair filed "
            f"WHERE {_counts('filed')} AND {asked}_id IS NOT NULL GROUP BY {asked}_id, {answer}_id"
            for number, (asked, answer) in enumerate(TALLIED)
        ),
    ]


def remove_triggers() -> None:
    is_sqlite = connection.vendor == "sqlite"
    drop = (
        "DROP TRIGGER IF EXISTS riyu_{}" if is_sqlite else "DROP FUNCTION IF EXISTS riyu_{} CASCADE"
    )
    _execute([drop.format(trigger.name) for trigger in _triggers()])


@transaction.atomic
def install_triggers() -> None:
    """It counts everything afresh, since rows may have changed while there were none."""
    remove_triggers()
    _execute([*_recount(), *(sql for trigger in _triggers() for sql in _creation(trigger))])


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
