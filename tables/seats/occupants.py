"""Putting a person or a bot into a seat of a locked table, and taking them out before the deal."""

import uuid
from datetime import datetime

from accounts.models import User
from tables.careers.ratings import rating_of
from tables.models import Layout, Seat
from tables.play import stakes
from tables.seats import bot_names
from tables.store import rows
from tables.store.live import LiveTable


def seat_person(live: LiveTable, number: int, user: User, **fields: object) -> None:
    """Seat a person and put their stake in escrow. They count as away until their socket opens."""
    table = live.table
    seat = Seat(
        table=table,
        number=number,
        user=user,
        engaged=table.policy.is_timed,
        absent_since=live.now,
        rating=rating_of(user.pk, table.game.family),
        fee_percent=stakes.fee_percent(user, live.now) if table.stake else 0,
        **fields,
    )
    dress(seat, user, live.now)
    occupy(live, seat)
    rows.insert(Layout(seat=seat))


def seat_bot(live: LiveTable, number: int) -> None:
    occupy(live, bot_names.new_bot(live.table, number, live.seats))


def vacate(live: LiveTable, seat: Seat) -> None:
    """Empty a seat before the deal, and give its stake back."""
    stakes.give_back(live, seat)
    live.seats.remove(seat)
    seat.delete()
    live.table.vacated_at = live.now


def move(source: LiveTable, seat: Seat, target: LiveTable, number: int) -> None:
    """Take a seat, with its stake, from one waiting table to another. That has a commitment of its own."""
    stakes.give_back(source, seat)
    source.seats.remove(seat)
    seat.table, seat.number, seat.ticket = target.table, number, uuid.uuid4()
    seat.salt = seat.connection = seat.process = ""
    seat.connected, seat.absent_since = False, seat.absent_since or target.now
    occupy(target, seat)


def dress(seat: Seat, user: User, now: datetime) -> None:
    """Copy what the table shows of a player, so that a move needs no look at the users."""
    vars(seat).update(likeness(user))
    seat.vip = user.is_vip(now)
    seat.frame = user.frame
    seat.title = user.title


def likeness(user: User) -> dict[str, object]:
    """The fields of a seat that say who sits there. Even a past seat follows them."""
    return {"name": user.shown_name, "room_name": user.room_name, "face": user.face, "guest": user.is_guest}


def occupy(live: LiveTable, seat: Seat) -> None:
    if seat.pk is None:
        rows.insert(seat)
    else:
        seat.save()
    stakes.take(live, seat)
    live.seats.append(seat)
