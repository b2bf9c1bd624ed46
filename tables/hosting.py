"""Tables that an event runs: it names the players, and may cap the time or pause the play."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from accounts.models import User
from rules_engine import Phase, Rules, end_with_this_hand
from tables import clocks, occupants, seating, settlement
from tables.changes import changing
from tables.live import LiveTable
from tables.models import Clock, Kind, Status, Table
from tables.timing import timing


@dataclass(frozen=True, slots=True)
class Event:
    name: str
    url: str


def open_table(
    event: Event,
    rules: Rules,
    players: Sequence[User | None],
    now: datetime,
    *,
    cap_at: datetime | None = None,
) -> Table:
    """Seat four players in the order given, a bot for each None. Call it inside a transaction.

    The first deal comes when all have arrived, or after `gather`. It raises `IntegrityError` if one of them
    is at another live table, so the event must have kept them free.
    """
    table = seating.open_table(
        Kind.TOURNAMENT, rules, now, event_name=event.name, event_url=event.url, cap_at=cap_at
    )
    with changing(table.pk, now) as live:
        for number, player in enumerate(players):
            if player is None:
                occupants.seat_bot(live, number)
            else:
                occupants.seat_person(live, number, player)
        live.set_clock(Clock.DEAL, timing().gather)
    return live.table


def apply_cap(live: LiveTable) -> None:
    """Make the hand in play the last. The record's rules then say so."""
    live.table.cap_at = None
    # A move in flight was made on the same tiles, so it stays good.
    game_version = live.table.game_version
    live.state = end_with_this_hand(live.state)
    live.table.game_version = game_version
    live.table.rules = live.state.rules.to_dict()
    if live.state.phase == Phase.OVER:
        settlement.finish_match(live)


def pause(table_id: str, now: datetime) -> None:
    with changing(table_id, now) as live:
        if live.table.is_live and live.table.paused_at is None:
            live.table.paused_at = now


def resume(table_id: str, now: datetime) -> None:
    """Go on after a pause, which is charged to no clock, no hold and no time cap."""
    with changing(table_id, now) as live:
        table = live.table
        if table.paused_at is None:
            return
        gap = now - table.paused_at
        table.paused_at = None
        table.cap_at = table.cap_at and table.cap_at + gap
        table.clock_ends_at = table.clock_ends_at and table.clock_ends_at + gap
        for seat in live.people:
            seat.absent_since = seat.absent_since and min(seat.absent_since + gap, now)
        if table.status == Status.PLAYING and (to_move := live.to_move) is not None:
            clocks.restart_turn(live, to_move)
