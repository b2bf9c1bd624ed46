"""For the few statements that run too often for the ORM."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

from django.db import connection, transaction

from accounts.plumbing import prepared

Value = str | int | datetime


def run(statement: str, *values: Value) -> list[tuple[Any, ...]]:
    """The rows that a statement returns, if any. Times go in and come out with their zone."""
    cursor = prepared.execute(statement, _adapted(values))
    return [tuple(map(_with_zone, row)) for row in cursor.fetchall()] if cursor.description else []


def run_each(statement: str, rows: Iterable[Sequence[Value]]) -> None:
    """Make a write for each row of values, all in one transaction."""
    with transaction.atomic():
        prepared.execute_each(statement, list(map(_adapted, rows)))


def _adapted(values: Sequence[Value]) -> list[Any]:
    adapt = connection.ops.adapt_datetimefield_value
    return [adapt(each) if isinstance(each, datetime) else each for each in values]


def _with_zone(value: Any) -> Any:
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) and value.tzinfo is None else value
