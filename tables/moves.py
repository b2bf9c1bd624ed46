"""Playing a move. Players, the clock and bots all come through `play`."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from rules_engine import IllegalMove, Move, Phase, Unreadable, apply, parse_move
from tables import clocks, dealing, settlement
from tables.changes import changing
from tables.live import Caller, LiveTable
from tables.models import Hand, LoggedMove, Mover, Seat, Status
from tables.refusals import Refused


@dataclass(frozen=True, slots=True)
class Receipt:
    version: int
    repeat: bool


def submit(caller: Caller, request_id: str, seen: int, data: Mapping[str, Any], now: datetime) -> Receipt:
    """Play a player's move, made on version `seen`, exactly once however often it is sent."""
    with changing(caller.table_id, now) as live:
        seat = live.seat_for(caller)
        earlier = LoggedMove.objects.filter(table=live.table, seat=seat.number, request_id=request_id)
        if (version := earlier.values_list("version", flat=True).first()) is not None:
            return Receipt(version, repeat=True)
        move = _read(seat, data)
        _check_may_move(live, seat, seen)
        try:
            play(live, move, Mover.PLAYER, request_id)
        except IllegalMove as error:
            raise Refused(error.render(_), error.code) from None
        return Receipt(live.next_version, repeat=False)


def play(live: LiveTable, move: Move, mover: Mover, request_id: str = "") -> None:
    """Apply and log a move, and do all that follows from it: the next clock, a new hand or the payout."""
    seat = live.to_move
    before = live.state
    step = apply(before, move)
    LoggedMove.objects.create(
        table=live.table,
        hand=before.hand_number,
        seat=move.seat,
        move=move.to_dict(),
        mover=mover,
        request_id=request_id,
        version=live.next_version,
        played_at=live.now,
    )
    live.state = step.state
    live.events.extend(step.events)
    if seat is not None and step.state.turn != before.turn:
        _end_turn(live, seat, mover)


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

    state = live.state
    if state.result is None:
        clocks.start_turn(live)
        return
    Hand.objects.filter(table=live.table, number=state.hand_number).update(result=state.result.to_dict())
    if state.phase == Phase.OVER:
        settlement.finish_match(live)
    else:
        dealing.pause_between_hands(live)
