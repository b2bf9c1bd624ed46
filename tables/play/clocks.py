"""A turn's clock, and the extra time that a seat may draw on."""

from datetime import timedelta

from tables.models import Clock, Layout, Seat, Table
from tables.store.live import ClockEvent, LiveTable
from tables.timing import timing


def spare_for_match(table: Table) -> timedelta:
    return timing().reserve if table.game.is_open else timing().extensions


def start_turn(live: LiveTable) -> None:
    if live.table.policy.is_timed:
        seconds = live.table.turn_seconds
        live.set_clock(Clock.TURN, timedelta(seconds=seconds) if seconds else timing().turn)


def stop(live: LiveTable, seat: Seat) -> None:
    """Stop the seat's clock. What is left of a reserve is kept; an extension is spent whole."""
    table = live.table
    if table.clock == Clock.EXTRA and table.game.is_open and table.clock_ends_at is not None:
        seat.spare += max(table.clock_ends_at - live.now, timedelta())
    live.clear_clock()


def restart_turn(live: LiveTable, seat: Seat) -> None:
    """Give the seat a whole turn again, if it is the one to move."""
    if live.to_move is seat:
        stop(live, seat)
        start_turn(live)


def extend(live: LiveTable, seat: Seat) -> bool:
    """Give a seat whose time has run out the extra time that it is due, if any."""
    if not seat.spare:
        return False
    if live.table.game.is_open:
        extra = seat.spare
    elif _is_arranging(live, seat):
        extra = min(seat.spare, timing().extension)
    else:
        return False
    seat.spare -= extra
    live.set_clock(Clock.EXTRA, extra)
    live.events.append(ClockEvent("extension", seat.number))
    return True


def _is_arranging(live: LiveTable, seat: Seat) -> bool:
    # Measured from the deadline, so that a late sweep does not cost the extension.
    deadline = live.table.clock_ends_at or live.now
    return Layout.objects.filter(seat=seat, arranged_at__gte=deadline - timing().arranging).exists()
