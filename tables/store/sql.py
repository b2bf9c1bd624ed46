"""For the few statements that run too often for the ORM."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction

Value = str | int | datetime


def cursor(database: Any) -> Any:
    """On PostgreSQL, one that prepares its statements. Django's own never does, whatever the threshold."""
    if database.vendor != "postgresql":
        return database.cursor()
    database.close_if_health_check_failed()
    database.ensure_connection()
    with database.wrap_database_errors:
        database.connection.prepare_threshold = 0
        return database.make_cursor(database.Database.Cursor(database.connection))


def run(statement: str, *values: Value) -> list[tuple[Any, ...]]:
    """The rows that a statement returns, if any. Times go in and come out with their zone."""
    database = connections[DEFAULT_DB_ALIAS]
    with cursor(database) as opened:
        opened.execute(statement, _adapted(values, database))
        found = opened.fetchall() if opened.description else []
    return [tuple(map(_with_zone, row)) for row in found]


def run_each(statement: str, rows: Iterable[Sequence[Value]]) -> None:
    """Make a write for each row of values, all in one transaction."""
    database = connections[DEFAULT_DB_ALIAS]
    with transaction.atomic(), cursor(database) as opened:
        opened.executemany(statement, [_adapted(values, database) for values in rows])


def _adapted(values: Sequence[Value], database: Any) -> list[Any]:
    adapt = database.ops.adapt_datetimefield_value
    return [adapt(each) if isinstance(each, datetime) else each for each in values]


def _with_zone(value: Any) -> Any:
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) and value.tzinfo is None else value
