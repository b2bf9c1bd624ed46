"""What a player at a running table may ask for: Deal now, to wait on, and to leave."""

from datetime import datetime

from django.utils.translation import gettext as _

from tables.models import Seat, Status
from tables.models.seat import Patience
from tables.play.changes import changing
from tables.refusals import Refused, Unseated
from tables.running import company, onward, pools
from tables.seats import presence
from tables.store import rows
from tables.store.live import Caller, LiveTable


def deal_now(caller: Caller, now: datetime) -> None:
    """The matchmaker first brings whoever else is waiting, so this is no way to be alone with bots."""
    with changing(caller.table_id, now) as live:
        seat = _seat(live, caller)
        if live.table.status != Status.WAITING:
            return
        if len(live.people) < pools.needs_of(live.table, live.people):
            raise Refused(_("Bots cannot fill this table. It deals when enough people have come."))
        seat.patience = Patience.DEAL_NOW


def wait_on(caller: Caller, is_on: bool, now: datetime) -> None:
    with changing(caller.table_id, now) as live:
        seat = _seat(live, caller)
        if live.table.status != Status.WAITING:
            raise Refused(_("That match has begun."))
        seat.patience = Patience.WAIT_ON if is_on else ""


def leave_after(caller: Caller, is_on: bool, now: datetime) -> None:
    with changing(caller.table_id, now) as live:
        _seat(live, caller)
        company.say_leaving(live, caller.user_id, is_leaving=is_on)


def leave(caller: Caller, now: datetime, *, unless_dealt: bool) -> None:
    """Leave any table. After a running table's hand, that only gives up the place at the next."""
    table = rows.read(caller.table_id, now).table
    if table.policy.is_running and table.status == Status.FINISHED:
        leave_after(caller, True, now)
        return
    try:
        presence.leave(caller.table_id, caller.user_id, now, unless_dealt=unless_dealt)
    except Unseated:
        # The player was moved while this was on its way, and means the seat that they have now.
        if moved := onward.moved_to(caller.table_id, caller.user_id):
            presence.leave(moved.pk, caller.user_id, now, unless_dealt=True)
        raise


def _seat(live: LiveTable, caller: Caller) -> Seat:
    seat = live.seat_for(caller)
    if not live.table.policy.is_running:
        raise Refused(_("That can only be done at a running table."))
    return seat
