"""From a waiting table to its first deal: the salts, the countdown, and bots for the empty seats."""

from datetime import datetime

from django.utils.translation import gettext as _

from rules_engine import Phase, Rules, new_match
from tables.models import Clock, Status
from tables.play import clocks, dealing, hosts, settlement
from tables.play.changes import changing
from tables.refusals import Refused
from tables.seats import occupants
from tables.store.live import Caller, LiveTable
from tables.timing import timing


def add_salt(caller: Caller, salt: str, now: datetime) -> None:
    with changing(caller.table_id, now) as live:
        seat = live.seat_for(caller)
        if seat.salt == salt:
            return
        if live.table.status != Status.WAITING:
            raise Refused(_("The tiles have been shuffled already."))
        if seat.salt:
            raise Refused(_("This seat has sent its salt already."))
        seat.salt = salt
        review(live)


def review(live: LiveTable) -> None:
    """Bring a waiting table's countdown, and a room's host, into line with who is at it."""
    table = live.table
    hosts.appoint(live)
    if table.status != Status.WAITING or table.paused_at is not None:
        return
    if not live.people and not table.policy.has_host:
        settlement.close(live)
    elif table.policy.is_running:
        return
    elif live.free_numbers:
        _wait_for_players(live)
    elif table.clock == Clock.DEAL or (not table.policy.has_host and _anybody_here(live)):
        wait_for_salts(live)


def wait_for_salts(live: LiveTable) -> None:
    """Deal to a full table as soon as the salts are in, or have had their time."""
    if all(seat.salt or seat.has_left for seat in live.people):
        start(live)
    elif live.table.clock != Clock.DEAL:
        running = live.table.clock_ends_at
        live.set_clock(Clock.DEAL, timing().salt)
        if running is not None:
            live.table.clock_ends_at = min(running, live.now + timing().salt)


def give_newcomer_time(live: LiveTable) -> None:
    """Hold a countdown that is about to end, so that a player who has just sat can send a salt.

    However many come, the deal is late by the time of one salt at most.
    """
    table = live.table
    if table.clock_ends_at is not None and table.countdown_ends_at is not None:
        table.clock_ends_at = max(table.clock_ends_at, min(live.now, table.countdown_ends_at) + timing().salt)
    elif table.clock_ends_at is None:
        # The table could not deal without them, so nobody has been kept waiting for a countdown.
        table.countdown_ends_at = None


def countdown_ended(live: LiveTable) -> None:
    if _anybody_here(live) or live.table.policy.is_arranged:
        # Bots sit at the last moment, so that no bot ever has to make room for a person.
        for number in live.free_numbers:
            occupants.seat_bot(live, number)
        start(live)
    else:
        live.clear_clock()


def _anybody_here(live: LiveTable) -> bool:
    return any(seat.connected for seat in live.people)


def _wait_for_players(live: LiveTable) -> None:
    table = live.table
    if not table.policy.has_countdown or len(live.people) < table.least_people:
        live.clear_clock()
    elif table.clock != Clock.FILL and _anybody_here(live):
        _count_down(live)


def _count_down(live: LiveTable) -> None:
    """Start the countdown, or go on with the one that somebody's sitting or standing has interrupted."""
    table = live.table
    running = table.clock_ends_at
    live.set_clock(Clock.FILL, timing().fill)
    if table.countdown_ends_at is None:
        table.countdown_ends_at = table.clock_ends_at
    elif running is not None:
        table.clock_ends_at = max(table.countdown_ends_at, running)
    elif table.countdown_ends_at > live.now:
        table.clock_ends_at = table.countdown_ends_at
    else:
        table.clock_ends_at = live.now + timing().salt


def start(live: LiveTable) -> None:
    """Make the first deal of a full table."""
    table = live.table
    table.status = Status.PLAYING
    table.started_at = live.now
    for seat in live.seats:
        seat.spare = clocks.spare_for_match(table)
    live.state = new_match(Rules.from_dict(table.rules))
    if live.state.phase == Phase.OVER:
        # A Çanak match from 1 point ends at its first ante.
        settlement.finish_match(live)
    else:
        dealing.deal(live)
