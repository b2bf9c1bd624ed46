"""Who is at the table: connecting, dropping out, being replaced by a bot, coming back and leaving."""

from collections.abc import Collection
from datetime import datetime
from functools import partial

from django.db import transaction
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.clubs import rights
from accounts.gate import check_may_play
from accounts.models import User
from tables.models import Control, Seat, Status
from tables.play import clocks, dealing, schedule
from tables.play.changes import changing, reading
from tables.play.damage import despite_damage
from tables.play.frames import Frame, whole_frame
from tables.refusals import Refused, Unseated
from tables.seats import occupants, starting
from tables.store import locks, pulses, rows
from tables.store.live import Caller, LiveTable

MOST_TIMEOUTS = 3


def connect(caller: Caller, process: str, now: datetime) -> Frame:
    """Give the seat to this socket at once, whatever held it before, and return its whole state."""
    return despite_damage(caller.table_id, now, partial(_take_seat, caller, process, now))


@transaction.atomic
def _take_seat(caller: Caller, process: str, now: datetime) -> Frame:
    # Read under the player's lock, or the name of an account that is being deleted could go back on the seat.
    locks.lock_players([caller.user_id])
    users = rows.where(User, "id = %s", caller.user_id)
    if not users:
        raise Unseated
    [user] = users
    check_may_play(user, now)
    with changing(caller.table_id, now, savepoint=False) as live:
        seat = live.seat_held_by(caller.user_id)
        if not live.table.is_live and rights.hides(live.table.club_id, user.pk):
            raise Unseated
        if seat.connected and seat.process != process and not pulses.is_beating(seat.process, now):
            # The player is back before the sweep has found that their web process died.
            seat.excused = True
        seat.connection = caller.connection
        seat.process = process
        seat.language = get_language()
        occupants.dress(seat, user, now)
        _arrive(live, seat)
    return whole_frame(live, seat)


def renew(caller: Caller, now: datetime) -> None:
    """Restore a lease that was ended while its socket was still open, as after a stall."""
    with changing(caller.table_id, now) as live:
        _arrive(live, live.seat_for(caller))


def sync(caller: Caller, now: datetime) -> Frame:
    with reading(caller.table_id, now) as live:
        return whole_frame(live, live.seat_for(caller))


def disconnect(caller: Caller, now: datetime) -> None:
    """Mark the player away, unless a newer socket holds the seat by now."""
    with changing(caller.table_id, now) as live:
        seat = live.seat_of(caller.user_id)
        if seat is not None and seat.connection == caller.connection:
            _depart(live, seat)


def end_leases(table_id: str, processes: Collection[str], now: datetime) -> None:
    """Mark away the players of web processes that have died. It is not their fault, so their clocks wait."""
    with changing(table_id, now) as live:
        for seat in live.people:
            if seat.connected and seat.process in processes:
                _depart(live, seat)
                seat.excused = True


def release_held_seats(live: LiveTable) -> None:
    for seat in live.people:
        ends_at = schedule.hold_ends_at(live, seat)
        if ends_at is None or ends_at > live.now:
            continue
        if live.table.status == Status.WAITING:
            stand_up(live, seat)
        else:
            hand_to_bot(live, seat)


def hand_to_bot(live: LiveTable, seat: Seat) -> None:
    seat.control = Control.REPLACED
    seat.was_replaced = True
    seat.absent_since = seat.absent_since or live.now
    clocks.restart_turn(live, seat)


def resume(caller: Caller, now: datetime) -> None:
    with changing(caller.table_id, now) as live:
        seat = live.seat_for(caller)
        if live.table.status != Status.PLAYING:
            raise Refused(_("No match is being played."))
        if not seat.is_self_played:
            seat.timeouts_in_a_row = 0
            _take_back(seat)


def leave(table_id: str, user_id: int, now: datetime, *, unless_dealt: bool = False) -> None:
    """Stand up before the deal, or walk out of the match for good."""
    despite_damage(table_id, now, partial(_leave, table_id, user_id, now, unless_dealt))


def _leave(table_id: str, user_id: int, now: datetime, unless_dealt: bool) -> None:
    with changing(table_id, now) as live:
        seat = live.seat_held_by(user_id)
        if unless_dealt and live.table.status == Status.PLAYING:
            raise Refused(_("That match has begun."))
        if live.table.status == Status.WAITING and not live.table.policy.is_arranged:
            stand_up(live, seat)
        elif live.table.is_live:
            _depart(live, seat)
            clocks.restart_turn(live, seat)
            seat.control = Control.LEFT
            seat.engaged = False
            starting.review(live)
            dealing.deal_if_ready(live)


def stand_up(live: LiveTable, seat: Seat) -> None:
    occupants.vacate(live, seat)
    starting.review(live)


def _arrive(live: LiveTable, seat: Seat) -> None:
    seat.connected = True
    if not live.table.is_live:
        return
    # A page that reconnects by itself is no sign that a player who kept timing out is back.
    if seat.timeouts_in_a_row < MOST_TIMEOUTS:
        _take_back(seat)
    if seat.excused:
        seat.excused = False
        clocks.restart_turn(live, seat)
    starting.review(live)


def _depart(live: LiveTable, seat: Seat) -> None:
    seat.connected = False
    seat.absent_since = seat.absent_since or live.now


def _take_back(seat: Seat) -> None:
    seat.control = Control.PLAYER
    seat.absent_since = None
