"""A club's rooms: reading them, sitting at one, and emptying them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.clubs import rights
from accounts.models import Club, User
from accounts.social.friends import blocked_with
from tables import kinds
from tables.choosing.choice import Choice
from tables.lobby import rooms
from tables.lobby.hall.floor import Sitter
from tables.models import Control, Seat, Status, Table
from tables.models.seat import SEATS
from tables.models.table import LIVE
from tables.play.broadcast import spectators_group
from tables.refusals import Refused
from tables.seats import people, seating
from tables.store import locks
from tables.store.selectors import live_seats

_OF_TABLE = ("id", "club_id", "status", "code", "rules", "turn_seconds", "host_id", "removed")


@dataclass
class Room:
    table: Table
    # Bots too.
    sitters: list[Sitter] = field(default_factory=list)
    user_ids: set[int] = field(default_factory=set)

    @property
    def has_a_seat(self) -> bool:
        return self.table.status == Status.WAITING and len(self.sitters) < SEATS

    def welcomes(self, user_id: int | None, avoided: set[int]) -> bool:
        return user_id not in self.table.removed and not avoided & {self.table.host_id, *self.user_ids}


def _hosted() -> list[str]:
    return kinds.where(lambda kind: kind.has_host)


def of_clubs(club_ids: Collection[int]) -> dict[int, list[Room]]:
    """Each club's rooms that have somebody in them, in one query. The nearest to a full table comes first."""
    seats = Seat.objects.filter(table__club__in=club_ids, table__status__in=LIVE, table__kind__in=_hosted())
    own, terms = ("name", "face", "user", "control"), (f"table__{name}" for name in _OF_TABLE)
    found: dict[str, Room] = {}
    for name, face, user_id, control, *row in seats.order_by("table__created_at", "number").values_list(
        *own, *terms
    ):
        if row[0] not in found:
            found[row[0]] = Room(Table(**dict(zip(_OF_TABLE, row, strict=True))))
        found[row[0]].sitters.append(Sitter(name, face))
        if user_id is not None and control != Control.LEFT:
            found[row[0]].user_ids.add(user_id)
    by_club = defaultdict(list)
    for room in sorted(found.values(), key=lambda room: (not room.has_a_seat, -len(room.sitters))):
        if room.user_ids:
            by_club[room.table.club_id or 0].append(room)
    return by_club


def sit(club: Club, user: User, now: datetime, *, table_id: str = "", is_new: bool = False) -> Table:
    """Sit at the room that is named, or else where a seat waits under the house rules, or else open one."""
    with seating.finding_a_seat(user, now):
        if not rights.belongs(club, user):
            raise Refused(_("Only the club's members can sit here."))
        if seat := live_seats(user).filter(table__club=club).select_related("table").first():
            return seat.table
        # Members who tap at once end up at one table.
        locks.lock(f"club:{club.pk}")
        present, choice, avoided = of_clubs([club.pk])[club.pk], Choice.of(club), blocked_with(user.pk)
        for room in [] if is_new else present:
            fits = room.has_a_seat and room.welcomes(user.pk, avoided) and Choice.of(room.table) == choice
            if room.table.pk == table_id if table_id else fits:
                return rooms.join(user, room.table.code, now)
        if table_id:
            raise Refused(_("That room has closed."))
        terms = {"club": club, "turn_seconds": choice.turn_seconds}
        return rooms.open_room(kinds.CLUB_ROOM, user, choice.rules, now, **terms)


def show_out(club: Club, user: User, now: datetime) -> None:
    """A member who has gone leaves its rooms and, unless the club is open, its events' tables too."""
    seats = live_seats(user).filter(table__club=club)
    people.leave_seats(seats.filter(table__kind__in=_hosted()) if club.is_open else seats, now)


def empty(club: Club, now: datetime) -> None:
    """A match that is being played goes on to its end."""
    waiting = Seat.objects.filter(table__club=club, table__status=Status.WAITING, table__kind__in=_hosted())
    people.leave_seats(waiting.exclude(user=None), now)


def recheck_spectators(club: Club, now: datetime) -> None:
    layer: Any = get_channel_layer()
    for table_id in club.tables.filter(status__in=LIVE, is_watched=True).values_list("pk", flat=True):
        transaction.on_commit(partial(layer.publish, spectators_group(table_id), {"type": "user.recheck"}))
