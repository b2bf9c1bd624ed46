"""Statements that run often. PostgreSQL keeps their plans, which Django's own cursors never ask of it."""

import sys
from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections


def execute(statement: str, values: Sequence[Any] = ()) -> Any:
    """The cursor, which is good until the statement is next run."""
    statement, cursor = _with_cursor(statement)
    cursor.execute(statement, values)
    return cursor


def execute_each(statement: str, rows: Sequence[Sequence[Any]]) -> None:
    """Make a write for each row of values, with one wait for the database."""
    if len(rows) == 1:
        execute(statement, rows[0])
    elif rows:
        statement, cursor = _with_cursor(statement)
        cursor.executemany(statement, rows)


def _with_cursor(statement: str) -> tuple[str, Any]:
    database: Any = connections[DEFAULT_DB_ALIAS]
    cursor = database.cursor_for(statement) if database.vendor == "postgresql" else database.cursor()
    # psycopg knows its last statement by identity.
    return sys.intern(statement), cursor
