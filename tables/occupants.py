"""Putting a person or a bot into a seat of a locked table, and taking them out before the deal."""

import random
from datetime import datetime

from accounts.models import User
from tables import stakes
from tables.careers.ratings import rating_of
from tables.live import LiveTable
from tables.models import Control, Layout, Seat

BOT_NAMES = (  # noqa: SIM905
    "Ahmet Ali Aslı Aylin Ayşe Barış Berk Burak Can Canan Cem Ceren Deniz Derya Ebru Ece Elif Emel Emre "
    "Engin Erol Esra Fatma Ferit Filiz Gönül Gül Hakan Hale Hasan İlker İpek Kemal Kerem Leyla Mehmet "
    "Melek Meral Mert Murat Nazlı Nermin Nur Oğuz Orhan Ömer Özge Pınar Selim Selin Sema Serkan Sevgi "
    "Sibel Sinan Şule Tarık Tolga Tülay Ufuk Yasemin Yusuf Zehra Zeynep"
).split()


def seat_person(live: LiveTable, number: int, user: User) -> None:
    """Seat a person and put their stake in escrow. They count as away until their socket opens."""
    table = live.table
    seat = Seat(
        table=table,
        number=number,
        user=user,
        engaged=table.is_timed,
        absent_since=live.now,
        rating=rating_of(user.pk, table.game.family),
        fee_percent=stakes.fee_percent(user, live.now) if table.stake else 0,
    )
    dress(seat, user, live.now)
    _occupy(live, seat)
    Layout.objects.create(seat=seat)


def seat_bot(live: LiveTable, number: int) -> None:
    taken = {seat.name for seat in live.seats}
    name = random.choice([name for name in BOT_NAMES if name not in taken])
    _occupy(live, Seat(table=live.table, number=number, name=name, control=Control.BOT))


def vacate(live: LiveTable, seat: Seat) -> None:
    """Empty a seat before the deal, and give its stake back."""
    stakes.give_back(live, seat)
    live.seats.remove(seat)
    seat.delete()
    live.table.vacated_at = live.now


def dress(seat: Seat, user: User, now: datetime) -> None:
    """Copy what the table shows of a player, so that a move needs no look at the users."""
    seat.name = user.username
    seat.vip = user.is_vip(now)
    seat.frame = user.frame
    seat.title = user.title


def _occupy(live: LiveTable, seat: Seat) -> None:
    seat.save()
    stakes.take(live, seat)
    live.seats.append(seat)
