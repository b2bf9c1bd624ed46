"""What a player brings from one hand to the next, so that leaving and sitting again changes nothing."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from accounts.plumbing.compiled import compiled
from tables import kinds
from tables.models import Seat, Status
from tables.models.seat import SEATS
from tables.play.gathering import Tally, next_number, tally_after
from tables.running.pools import Pool
from tables.store import rows
from tables.store.live import LiveTable

# A longer break than this begins a new evening.
LONGEST_BREAK = timedelta(minutes=30)


@dataclass(frozen=True, slots=True)
class Carried:
    """`number` is the seat that is the player's due: the start comes round once in four hands, wherever."""

    number: int
    evening: int
    tally: Tally | None = None
    partner: int | None = None
    joined: int | None = None


def new_evening() -> int:
    return secrets.randbits(63)


def last_hand(user_id: int, pool: Pool, now: datetime) -> LiveTable | None:
    """The latest hand that was dealt to the user at this game and tier."""
    found = _last_table(user_id, pool.preset, pool.tier)
    return rows.read(found[0], now) if found else None


def carried(user_id: int, pool: Pool, last: LiveTable | None) -> Carried:
    seat = last.seat_of(user_id) if last else None
    if last is None or seat is None:
        lot = salted_hmac("tables.running", f"{user_id}|{pool.preset}|{pool.tier}", algorithm="sha256")
        return Carried(lot.digest()[0] % SEATS, new_evening())
    table = last.table
    number = seat.number if table.status == Status.CLOSED else next_number(seat.number)
    if seat.evening is None or last.now > (table.ended_at or last.now) + LONGEST_BREAK:
        return Carried(number, new_evening())
    return Carried(number, seat.evening, tally_after(seat, table, last.seats), seat.partner, seat.joined)


@compiled
def _last_table(user_id: int, preset: str, tier: str) -> QuerySet[Seat, str]:
    seats = Seat.objects.filter(user=user_id, table__kind=kinds.RUNNING.name, table__started_at__isnull=False)
    seats = seats.filter(table__preset=preset, table__tier=tier)
    return seats.order_by("-pk").values_list("table", flat=True)[:1]
