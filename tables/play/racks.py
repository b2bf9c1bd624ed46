"""A player's own business on the rack: keeping its arrangement, and asking for the best one."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from rules_engine import Arrangement, arrange, view
from tables.refusals import Refused
from tables.store import rows, sql
from tables.store.live import Caller

_KEEP_LAYOUT = """
    UPDATE tables_layout SET text = %s, arranged_at = %s
    WHERE seat_id = (SELECT id FROM tables_seat WHERE table_id = %s AND user_id = %s AND connection = %s)
    AND (arranged_at IS NULL OR arranged_at <= %s)"""


class Arranged(NamedTuple):
    caller: Caller
    text: str
    at: datetime


def keep_layout(caller: Caller, text: str, now: datetime) -> None:
    """Store the arrangement. It is no move: it takes no table lock and makes no new version."""
    keep_layouts([Arranged(caller, text, now)])


def keep_layouts(arranged: Iterable[Arranged]) -> None:
    values = [(text, at, who.table_id, who.user_id, who.connection, at) for who, text, at in arranged]
    sql.run_each(_KEEP_LAYOUT, values)


def best_arrangement(caller: Caller, by: Literal["runs", "pairs"], now: datetime) -> Arrangement:
    live = rows.read(caller.table_id, now)
    seat = live.seat_for(caller)
    if not live.is_dealt:
        raise Refused(_("No tiles have been dealt."))
    return arrange(view(live.state, seat.number), by)
