"""The `running` key of a `state` frame: the evening so far, and what the table waits for."""

from datetime import datetime
from typing import Any

from tables.models import Seat, Status
from tables.models.seat import SEATS, Patience
from tables.play.gathering import Gathering, Tally, tally_after
from tables.store.live import LiveTable
from tables.timing import timing


def running_part(live: LiveTable, reader: Seat | None, *, is_whole: bool = False) -> dict[str, Any]:
    table = live.table
    ended_at = table.ended_at if table.status == Status.FINISHED else None
    part = {
        "company": table.company,
        "round": table.round,
        "leaving": reader is not None and reader.leaving,
        "counts": reader is None or reader.counts,
        "kept_until": _ms(ended_at and ended_at + timing().regroup),
        "wait": _wait(live, reader) if table.status == Status.WAITING else None,
    }
    # It is the same all through a hand, so a move's frame does without it.
    if is_whole or table.status != Status.PLAYING or table.started_at == live.now:
        return part | {"tally": [_tally(live, number, reader) for number in range(SEATS)]}
    return part


def _tally(live: LiveTable, number: int, reader: Seat | None) -> dict[str, int | None] | None:
    tally: Tally | None
    if (seat := live.seat_at(number)) is not None:
        tally = tally_after(seat, live.table, live.seats)
    else:
        tally = next((each.tally for each in Gathering.of(live.table).kept if each.number == number), None)
    if not tally:
        return None
    # A bot wins no chips, which would mark its seat.
    return {**tally, "chips": tally["chips"] if seat is not None and seat is reader else None}


def _wait(live: LiveTable, reader: Seat | None) -> dict[str, Any]:
    gathering = Gathering.of(live.table)
    kept = gathering.kept if live.now < (gathering.kept_until or live.now) else ()
    coming = (each for each in kept if each.is_awaited or each.user is None)
    expected = {each.number: each.name for each in coming if live.seat_at(each.number) is None}
    patience = reader.patience if reader else ""
    return {
        "for": gathering.reason,
        "watch": gathering.watch,
        "expected_at": _ms(gathering.expected_at),
        "expected": [expected.get(number) for number in range(SEATS)],
        "deal_now": patience == Patience.DEAL_NOW,
        "can_deal_now": reader is not None and gathering.reason not in ("people", "company"),
        "wait_on": patience == Patience.WAIT_ON,
        "can_wait_on": reader is not None and gathering.watch is not None and gathering.reason != "people",
    }


def _ms(time: datetime | None) -> int | None:
    return None if time is None else round(time.timestamp() * 1000)
