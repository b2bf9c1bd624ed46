"""Queries that most pages and hands make. The ORM takes longer to write one than the database to answer it.

A query is written once, for stand-in arguments. Each call then runs it with its own values, and leaves the
rest to the ORM, so rows come back as the queryset would give them.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, date, datetime, timedelta
from enum import Enum
from functools import cache, wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import QuerySet, prefetch_related_objects
from django.db.transaction import TransactionManagementError

from accounts.plumbing import prepared

P = ParamSpec("P")
Row = TypeVar("Row")

# A query is written for each size of set. A larger one is left to the ORM.
LARGEST_SET = 8

_answers: ContextVar[dict[object, list[Any]]] = ContextVar("answers")
_fetched: ContextVar[list[Any]] = ContextVar("fetched")


class Written:
    """A query, for any number of threads at once."""

    def __init__(self, queryset: Any, stand_ins: Sequence[Any]) -> None:
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, values = compiler.as_sql()
        numbers = {each: n for n, each in enumerate(stand_ins)}
        self._slots = [
            (numbers.get(each) if isinstance(each, int | str | date) else None, each) for each in values
        ]
        if not {n for n, _value in self._slots} >= set(numbers.values()):
            raise TypeError("A compiled query must hand each of its variables to the ORM as it is.")
        if connection.vendor == "postgresql":
            self._spell_out_constants()
        compiler.execute_sql = lambda *_kind, **_chunks: [_fetched.get()]
        queryset.query.get_compiler = lambda *_alias, **_using: compiler
        self._locks = queryset.query.select_for_update and connection.features.has_select_for_update
        self._queryset, self._width = queryset, compiler.col_count

    def rows(self, variables: Sequence[Any]) -> list[Any]:
        if self._locks and connection.get_autocommit():
            raise TransactionManagementError("select_for_update cannot be used outside of a transaction.")
        values = [fixed if n is None else variables[n] for n, fixed in self._slots]
        token = _fetched.set([row[: self._width] for row in prepared.execute(self._sql, values).fetchall()])
        try:
            found = list(self._queryset._iterable_class(self._queryset))
        finally:
            _fetched.reset(token)
        prefetch_related_objects(found, *self._queryset._prefetch_related_lookups)
        return found

    def _spell_out_constants(self) -> None:
        """A plan that is to serve every call can use a partial index only if it sees them."""
        quote = connection.ops.compose_sql  # type: ignore[attr-defined]
        texts = (quote("%s", [fixed]).replace("%", "%%") if n is None else "%s" for n, fixed in self._slots)
        self._sql = self._sql.replace("%%", "%%%%") % tuple(texts)
        self._slots = [slot for slot in self._slots if slot[0] is not None]


def compiled(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Turns a function that gives a queryset into one that gives its rows.

    Ids, texts, dates, times and frozen sets of them are its variables: it must hand them to the ORM as they
    are, and read nothing else that changes. For each value of an enum, a tuple or a flag, and for None, the
    query is written anew.
    """
    make: Callable[..., QuerySet[Any, Row]] = build

    @cache
    def write(*stand_ins: Any) -> Written:
        return Written(make(*stand_ins).all(), _variables(stand_ins))

    def ask(arguments: tuple[Any, ...]) -> list[Row]:
        if any(isinstance(each, frozenset) and not 0 < len(each) <= LARGEST_SET for each in arguments):
            return list(make(*arguments))
        places = count()
        return write(*(_stand_in(places, each) for each in arguments)).rows(_variables(arguments))

    @wraps(build)
    def rows(*arguments: Any) -> list[Row]:
        answers, question = _answers.get({}), (build, arguments)
        if question not in answers:
            answers[question] = ask(arguments)
        return list(answers[question])

    return rows  # type: ignore[return-value]


@contextmanager
def asking_once() -> Iterator[None]:
    """For a view that changes nothing, and whose parts each need the same row, such as the balance."""
    token = _answers.set({})
    try:
        yield
    finally:
        _answers.reset(token)


def _is_fixed(value: object) -> bool:
    return value is None or isinstance(value, Enum | tuple | bool)


def _variables(arguments: Sequence[Any]) -> list[Any]:
    sets = (each if isinstance(each, frozenset) else [each] for each in arguments if not _is_fixed(each))
    return [_for_database(value) for values in sets for value in values]


def _stand_in(places: Iterator[int], value: object) -> object:
    """A value of the same kind that no query holds by itself."""
    if _is_fixed(value):
        return value
    if isinstance(value, frozenset):
        return frozenset(_stand_in(places, each) for each in value)
    if isinstance(value, date):
        moment = datetime(1971, 2, 3, 4, 5, 6, tzinfo=UTC) + timedelta(days=next(places))
        return moment if isinstance(value, datetime) else moment.date()
    if isinstance(value, int | str):
        return type(value)(1_987_654_321 + next(places))
    raise TypeError(f"A compiled query takes an id, not a {type(value).__name__}.")


def _for_database(value: Any) -> Any:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return connection.ops.adapt_datefield_value(value) if isinstance(value, date) else value
