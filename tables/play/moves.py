"""Playing a move. Players, the clock and bots all come through `_advance`."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from rules_engine import IllegalMove, Move, Phase, Unreadable, apply, parse_move
from tables.models import LoggedMove, Mover, Seat, Status
from tables.play import clocks, dealing, settlement
from tables.play.changes import Change, changing, store_move
from tables.refusals import Displaced, Refused, Unseated
from tables.store import history, rows
from tables.store.live import Caller, LiveTable


@dataclass(frozen=True, slots=True)
class Receipt:
    version: int
    repeat: bool


def submit(caller: Caller, request_id: str, seen: int, data: Mapping[str, Any], now: datetime) -> Receipt:
    """Play a player's move, made on version `seen`, exactly once however often it is sent."""
    live = rows.read(caller.table_id, now)
    if (ordinary := rehearse(live, caller, request_id, seen, data)) and store_move(*ordinary):
        return Receipt(live.table.version, repeat=False)

    with changing(caller.table_id, now) as live:
        seat = live.seat_for(caller)
        if (version := history.version_made_by(live.table, seat.number, request_id)) is not None:
            return Receipt(version, repeat=True)
        move = _read(seat, data)
        _check_may_move(live, seat, seen)
        try:
            play(live, move, Mover.PLAYER, request_id)
        except IllegalMove as error:
            raise Refused(error.render(_), error.code) from None
        return Receipt(live.next_version, repeat=False)


def rehearse(
    live: LiveTable, caller: Caller, request_id: str, seen: int, data: Mapping[str, Any]
) -> tuple[Change, LoggedMove] | None:
    """Play a player's move in memory alone. None if it needs the lock; `live` is then spoilt."""
    # A repeat looks like a move to refuse, so only the locked table says no.
    with suppress(Displaced, IllegalMove, Refused, Unseated):
        seat = live.seat_for(caller)
        move = _read(seat, data)
        _check_may_move(live, seat, seen)
        return _ordinary(live, move, Mover.PLAYER, request_id)
    return None


def play(live: LiveTable, move: Move, mover: Mover, request_id: str = "") -> None:
    """Apply and log a move, and do all that follows from it: the next clock, a new hand or the payout."""
    rows.insert(_advance(live, move, mover, request_id))
    state = live.state
    if state.result is None:
        return
    history.keep_result(live.table, state.hand_number, state.result.to_dict())
    if state.phase == Phase.OVER:
        settlement.finish_match(live)
    else:
        dealing.pause_between_hands(live)


def play_unlocked(live: LiveTable, move: Move, mover: Mover) -> bool:
    """Play and store a move on a table read with no lock.

    False if the move ends the hand or was overtaken. Nothing is stored, and `live` is spoilt.
    """
    ordinary = _ordinary(live, move, mover, "")
    return ordinary is not None and store_move(*ordinary)


def _ordinary(live: LiveTable, move: Move, mover: Mover, request_id: str) -> tuple[Change, LoggedMove] | None:
    """All that a move changes, or None if it ends the hand."""
    change = Change(live)
    entry = _advance(live, move, mover, request_id)
    if live.state.result is not None:
        return None
    change.close()
    return change, entry


def _advance(live: LiveTable, move: Move, mover: Mover, request_id: str) -> LoggedMove:
    """Apply a move in memory alone, and return its entry for the log."""
    seat = live.to_move
    before = live.state
    step = apply(before, move)
    live.state = step.state
    live.events.extend(step.events)
    if seat is not None and step.state.turn != before.turn:
        _end_turn(live, seat, mover)
    return LoggedMove(
        table_id=live.table.pk,
        hand=before.hand_number,
        seat=move.seat,
        move=move.to_dict(),
        mover=mover,
        request_id=request_id,
        version=live.next_version,
        played_at=live.now,
    )


def _read(seat: Seat, data: Mapping[str, Any]) -> Move:
    try:
        move = parse_move({"seat": seat.number, **data})
    except Unreadable as error:
        raise Refused(error.render(_), "malformed") from None
    if move.seat != seat.number:
        raise Refused(_("You can only move for your own seat."), "not_your_seat")
    return move


def _check_may_move(live: LiveTable, seat: Seat, seen: int) -> None:
    table = live.table
    if table.status != Status.PLAYING:
        raise Refused(_("The match has not begun.") if table.is_live else _("The match is over."))
    if table.paused_at is not None:
        raise Refused(_("The organiser has paused play."), "paused")
    if not seat.is_self_played:
        raise Refused(_("A bot is playing for you. Take your seat back first."), "replaced")
    if not table.game_version <= seen <= table.version:
        raise Refused(_("The table has moved on since you chose that move."), "stale")


def _end_turn(live: LiveTable, seat: Seat, mover: Mover) -> None:
    clocks.stop(live, seat)
    if not seat.is_bot:
        seat.turns += 1
    if mover == Mover.PLAYER:
        seat.own_turns += 1
        seat.timeouts_in_a_row = 0
    if live.state.result is None:
        clocks.start_turn(live)
