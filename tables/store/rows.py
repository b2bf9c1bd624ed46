"""A table's rows in plain SQL. One statement reads them, and one stores an ordinary move.

The ORM takes several times as long to build these statements as the database takes to run them.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Field, JSONField, Model
from django.db.models.base import ModelState
from django.db.models.expressions import DatabaseDefault
from pydantic_core import to_json

from accounts.plumbing import prepared
from tables.models import LoggedMove, Seat, Table
from tables.store import history
from tables.store.live import LiveTable
from tables.store.versions import refuse_newer

Row = TypeVar("Row", bound=Model)
Fields = Sequence["Field[Any, Any]"]
# A row, and the names of the fields in which it differs from what is stored.
Altered = tuple[Table | Seat, frozenset[str]]
Statement = tuple[str, list[Any]]

# Nobody is shown these, so a change to them alone makes no new version.
UNSEEN = frozenset({"bot_at", "due_at"})
OF_SEAT = frozenset(field.attname for field in Seat._meta.fields if not field.primary_key)


def _columns(fields: Fields, form: str = '"{}"') -> str:
    return ", ".join(form.format(field.column) for field in fields)


_OF_LOG = [field for field in LoggedMove._meta.fields if not field.primary_key]
_TABLE_WIDTH = len(Table._meta.fields)

_LOCK = "SELECT 1 FROM tables_table WHERE id = %s FOR UPDATE"
READ = f"""
    SELECT {_columns(Table._meta.fields, 't."{}"')}, {_columns(Seat._meta.fields, 's."{}"')}
    FROM tables_table t LEFT JOIN tables_seat s ON s.table_id = t.id WHERE t.id = %s ORDER BY s.number"""
_IF_FIRST = """ AND version = %s AND NOT EXISTS (
    SELECT 1 FROM tables_loggedmove
    WHERE table_id = %s AND seat = %s AND request_id = %s AND NOT request_id = '')"""
_LOG = f"INSERT INTO tables_loggedmove ({_columns(_OF_LOG)}) SELECT {_columns(_OF_LOG, '%s')}"


def lock(table_id: str, *, skip_locked: bool = False) -> None:
    """Hold the table until the transaction ends. On SQLite, the transaction holds everything already."""
    if connections[DEFAULT_DB_ALIAS].vendor != "postgresql":
        return
    if not prepared.execute(_LOCK + " SKIP LOCKED" * skip_locked, [table_id]).rowcount:
        raise Table.DoesNotExist


def read(table_id: str, now: datetime) -> LiveTable:
    """The table and its seats, all of one version, locked or not."""
    live = assemble(prepared.execute(READ, [table_id]).fetchall(), now, connections[DEFAULT_DB_ALIAS])
    if live.table.state is None and (packed := history.packed(live.table)):
        live.table.state = packed.state
        refuse_newer(live.table)
    return live


def assemble(found: Sequence[Sequence[Any]], now: datetime, database: Any) -> LiveTable:
    """A table from the rows that `READ` gave."""
    if not found:
        raise Table.DoesNotExist
    seats = [_build(Seat, row[_TABLE_WIDTH:], database) for row in found if row[_TABLE_WIDTH] is not None]
    table = _build(Table, found[0][:_TABLE_WIDTH], database)
    refuse_newer(table)
    return LiveTable(table, seats, now)


def where(model: type[Row], condition: str, *values: str | int) -> list[Row]:
    """The rows of any model that meet a condition, which is written in SQL."""
    database = connections[DEFAULT_DB_ALIAS]
    found = prepared.execute(f"{_selecting(model)} WHERE {condition}", values).fetchall()
    return [_build(model, row, database) for row in found]


@cache
def _selecting(model: type[Model]) -> str:
    return f"SELECT {_columns(model._meta.fields)} FROM {model._meta.db_table}"


def version_of(table_id: str) -> int:
    for (version,) in prepared.execute(
        "SELECT version FROM tables_table WHERE id = %s", [table_id]
    ).fetchall():
        return int(version)
    raise Table.DoesNotExist


def differences(row: Model, before: Mapping[str, Any]) -> frozenset[str]:
    """The fields that have changed since `before` was copied from `vars(row)`."""
    now = vars(row)
    names = () if now == before else _names(type(row))
    return frozenset(name for name in names if now[name] != before[name])


def update(rows: Sequence[Model], names: frozenset[str]) -> None:
    """Store these fields of locked rows, which are of one model."""
    database = connections[DEFAULT_DB_ALIAS]
    if statements := [_update(row, names, database) for row in rows]:
        prepared.execute_each(statements[0][0], [values for _text, values in statements])


def insert(row: Row) -> Row:
    """Store a new row, of a model with no `save` or signals of its own."""
    database = connections[DEFAULT_DB_ALIAS]
    text, fields = _inserting(type(row))
    for field in fields:
        if isinstance(getattr(row, field.attname), DatabaseDefault):
            setattr(row, field.attname, field.db_default)
    if row.pk is None and database.vendor == "postgresql":
        [(row.pk,)] = prepared.execute(f"{text} RETURNING id", _values(row, fields, database)).fetchall()
    else:
        cursor = prepared.execute(text, _values(row, fields, database))
        row.pk = row.pk or cursor.lastrowid
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def insert_each(rows: Sequence[Model]) -> None:
    """As `insert`, for rows of one model that leave nothing to the database, and whose ids are not needed."""
    database = connections[DEFAULT_DB_ALIAS]
    if rows:
        text, fields = _inserting(type(rows[0]))
        prepared.execute_each(text, [_values(row, fields, database) for row in rows])


@cache
def _inserting(model: type[Model]) -> tuple[str, Fields]:
    fields = [field for field in model._meta.fields if field is not model._meta.auto_field]
    return (
        f"INSERT INTO {model._meta.db_table} ({_columns(fields)}) VALUES ({_columns(fields, '%s')})",
        fields,
    )


def write_move(altered: Sequence[Altered], entry: LoggedMove) -> bool:
    """Store all of a move or, if the table has changed since it was read or the request is a repeat, none."""
    first, *others = move_statements(altered, entry, connections[DEFAULT_DB_ALIAS])
    with transaction.atomic() if others else nullcontext():
        if not prepared.execute(*first).rowcount:
            return False
        for statement in others:
            prepared.execute(*statement)
        return True


def move_statements(altered: Sequence[Altered], entry: LoggedMove, database: Any) -> list[Statement]:
    """For a move that altered the table, and then any seats. On PostgreSQL they are joined into one."""
    (table, names), *seats = altered
    # The version does not vouch for what is unseen, so that is written even if it seems the same.
    moved, values = _update(table, names | UNSEEN, database)
    values += [entry.version - 1, table.pk, entry.seat, entry.request_id]
    counted = [_update(*seat, database) for seat in seats]
    parts = [(moved + _IF_FIRST, values), *counted, (_LOG, _values(entry, _OF_LOG, database))]
    if database.vendor != "postgresql":
        return parts
    steps = (f", s{n} AS ({text} AND EXISTS (SELECT FROM moved))" for n, (text, _) in enumerate(counted))
    joined = f"WITH moved AS ({moved}{_IF_FIRST} RETURNING id){''.join(steps)} {_LOG} FROM moved RETURNING 1"
    return [(joined, [value for _, of_part in parts for value in of_part])]


def _update(row: Model, names: frozenset[str], database: Any) -> Statement:
    text, fields = _setting(type(row), names)
    return text, [*_values(row, fields, database), row.pk]


@cache
def _setting(model: type[Model], names: frozenset[str]) -> tuple[str, Fields]:
    fields = [field for field in model._meta.fields if field.attname in names]
    changes = _columns(fields, '"{}" = %s')
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s", fields


def _values(row: Model, fields: Fields, database: Any) -> list[Any]:
    return [_for_database(getattr(row, field.attname), field, database) for field in fields]


def _for_database(value: Any, field: "Field[Any, Any]", database: Any) -> Any:
    if value is None:
        return None
    if isinstance(field, JSONField):
        return to_json(value).decode()
    return value if type(value) in (int, str) else field.get_db_prep_save(value, database)


def _build(model: type[Row], stored: Sequence[Any], database: Any) -> Row:
    values = list(stored)
    for index, column, convert in _converters(model):
        values[index] = convert(values[index], column, database)
    # What `Model.from_db` comes to, for a model with no `__init__` or signals of its own.
    row = model.__new__(model)
    row.__dict__.update(zip(_names(model), values, strict=True))
    row._state = ModelState()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


@cache
def _names(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.fields]


@cache
def _converters(model: type[Model]) -> list[tuple[int, Any, Callable[..., Any]]]:
    """What the ORM would do to each column that it reads."""
    database = connections[DEFAULT_DB_ALIAS]
    columns: list[Any] = [field.cached_col for field in model._meta.fields]
    return [
        (index, column, convert)
        for index, column in enumerate(columns)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]
