"""Reading what happened at a table, whether it is still in its rows or has been packed.

A match may be packed between any two queries. So the rows are read first: if there is no packed form after
that, they were whole.
"""

from datetime import datetime

from pydantic_core import from_json, to_json

from rules_engine.fields import Json
from tables.models import PackedMatch, Table
from tables.store import sql
from tables.store.packed_form import Dealt, History, Played, unpack

_RESULTS = "SELECT result FROM tables_hand WHERE table_id = %s AND result IS NOT NULL ORDER BY number"
_KEEP_RESULT = "UPDATE tables_hand SET result = %s WHERE table_id = %s AND number = %s"
_VERSION = """
    SELECT version FROM tables_loggedmove
    WHERE table_id = %s AND seat = %s AND request_id = %s AND NOT request_id = ''"""


def history_of(table: Table) -> History:
    rows = in_rows(table)
    return packed(table) or rows


def in_rows(table: Table) -> History:
    hands = table.hands.values_list(*Dealt._fields)
    moves = table.moves.order_by("pk").values_list(*Played._fields)
    return History(table.state, list(map(Dealt._make, hands)), list(map(Played._make, moves)))


def packed(table: Table) -> History | None:
    found = None if table.is_live else PackedMatch.objects.filter(table=table).first()
    return None if found is None or found.data is None else unpack(found.format, bytes(found.data))


def hands_dealt(table: Table) -> int:
    return table.hands.count() or len(_or_nothing(table).hands)


def results(table: Table) -> list[Json]:
    """Of the hands that have ended."""
    found = [from_json(result) for (result,) in sql.run(_RESULTS, table.pk)]
    return found or [hand.result for hand in _or_nothing(table).hands if hand.result]


def keep_result(table: Table, hand: int, result: Json) -> None:
    sql.run(_KEEP_RESULT, to_json(result).decode(), table.pk, hand)


def last_move_at(table: Table) -> datetime | None:
    found = table.moves.order_by("-pk").values_list("played_at", flat=True).first()
    return found or next((move.played_at for move in reversed(_or_nothing(table).moves)), None)


def version_made_by(table: Table, seat: int, request_id: str) -> int | None:
    """The version that a request made, if it was played."""
    for (version,) in sql.run(_VERSION, table.pk, seat, request_id):
        return int(version)
    moves = _or_nothing(table).moves
    return next((move.version for move in moves if (move.seat, move.request_id) == (seat, request_id)), None)


def _or_nothing(table: Table) -> History:
    return packed(table) or History(None, [], [])
