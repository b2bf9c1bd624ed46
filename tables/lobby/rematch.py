"""Play again: where each kind of table leads once its match has ended."""

from datetime import datetime

from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from accounts.models import User
from rules_engine import Rules
from tables.lobby import matchmaking, rooms
from tables.models import Seat, Table
from tables.refusals import Refused
from tables.seats import seating
from tables.store import rows
from tables.store.live import Caller


def play_again(caller: Caller, now: datetime) -> str:
    """The address to go to: that of the next table or, after a tournament's match, of the event."""
    live = rows.read(caller.table_id, now)
    seat, table = live.seat_for(caller), live.table
    if table.is_live:
        raise Refused(_("This match is not over yet."))
    [user] = rows.where(User, "id = %s", caller.user_id)
    try:
        address: str = import_string(table.policy.follows)(table, seat, user, now)
    except seating.AlreadySeated as seated:
        return seated.table.get_absolute_url()
    return address


def play_now(ended: Table, seat: Seat, user: User, now: datetime) -> str:
    return matchmaking.play_now(user, ended.preset, ended.tier, now, stake=ended.stake).get_absolute_url()


def play_computer(ended: Table, seat: Seat, user: User, now: datetime) -> str:
    return seating.play_computer(user, Rules.from_dict(ended.rules), ended.bot_level, now).get_absolute_url()


def stay_in_room(ended: Table, seat: Seat, user: User, now: datetime) -> str:
    return rooms.join(user, ended.code, now, wished=seat.number).get_absolute_url()


def back_to_event(ended: Table, seat: Seat, user: User, now: datetime) -> str:
    return ended.event_url
