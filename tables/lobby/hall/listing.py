"""The lobby's list: open rooms, matches that wait for players, and a few running tables to watch.

It is made once for everybody, and each row is drawn once a language. A row holds nothing that changes from
hand to hand, so the list is seldom sent again.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cache, lru_cache, partial
from typing import NamedTuple

from django.db.models import Q
from django.template.loader import render_to_string
from django.utils.translation import get_language

from accounts.models import Block, User
from accounts.parts import Part, Reader, Sight, digest
from tables.choosing.choice import Choice
from tables.lobby.hall import floor
from tables.lobby.hall.floor import Floor, Sitter, Spot, Terms
from tables.lobby.menu import prize_at
from tables.models import Status, Table
from tables.models.seat import SEATS
from tables.play import stakes

MOST_ROOMS = 16
MOST_MATCHES = 6
MOST_RUNNING = 4


class Row(NamedTuple):
    terms: Terms
    sitters: tuple[Sitter, ...]
    has_a_seat: bool = False
    choice: Choice | None = None


class Listing:
    def __init__(self, present: Floor) -> None:
        rooms = [spot for spot in present.spots if spot.policy.is_listed]
        rooms = sorted(rooms, key=lambda spot: not spot.has_a_seat)[:MOST_ROOMS]
        matches = [spot for spot in present.spots if spot.policy.is_matched and spot.has_a_seat][
            :MOST_MATCHES
        ]
        running = _running(present.spots)
        ids = [spot.terms.id for spot in rooms]
        stored = Table.objects.only("rules", "turn_seconds", "host", "removed").in_bulk(ids) if ids else {}
        rooms = [spot for spot in rooms if spot.terms.id in stored]

        self.rows = [
            *(Row(s.terms, tuple(s.sitters), s.has_a_seat, Choice.of(stored[s.terms.id])) for s in rooms),
            *(Row(spot.terms, tuple(spot.sitters), True) for spot in matches),
            *map(_running_row, running),
        ]
        self.stamp = digest(self.rows)
        # By user, the rows from which a block or a host keeps them.
        self.hidden = _kept_from([*rooms, *matches, *running], stored.values())

    def sight(self, hidden: tuple[str, ...], fee_percent: int) -> Sight:
        return Sight((self.stamp, fee_percent, hidden), partial(self._draw, hidden, fee_percent))

    def hidden_from(self, user: User | None) -> tuple[str, ...]:
        return self.hidden.get(user.pk, ()) if user else ()

    def _draw(self, hidden: tuple[str, ...], fee_percent: int) -> str:
        return _draw(
            tuple(row for row in self.rows if row.terms.id not in hidden), fee_percent, get_language()
        )


def _running(spots: list[Spot]) -> list[Spot]:
    """The latest hand of a few companies. Their ids put them in an order that lasts."""
    dealt = {s.terms.company: s for s in spots if s.policy.is_running and s.terms.status != Status.WAITING}
    return [dealt[company] for company in sorted(dealt)[:MOST_RUNNING]]


def _running_row(spot: Spot) -> Row:
    terms = spot.terms._replace(id=spot.terms.company, status=Status.PLAYING.value, least_people=1)
    # Names at a staked table would help a player to pick their opponents.
    return Row(terms, (Sitter("", ""),) * SEATS if terms.stake else tuple(sorted(spot.sitters)))


def _kept_from(spots: list[Spot], rooms: Collection[Table]) -> dict[int, tuple[str, ...]]:
    rows_of = defaultdict(set)
    hidden = defaultdict(set)
    for spot in spots:
        for user_id in spot.seated:
            rows_of[user_id].add(spot.terms.company or spot.terms.id)
    for room in rooms:
        if room.host_id is not None:
            rows_of[room.host_id].add(room.pk)
        for user_id in room.removed:
            hidden[user_id].add(room.pk)
    if rows_of:
        blocks = Block.objects.filter(Q(blocker__in=rows_of) | Q(blocked__in=rows_of))
        for one, other in blocks.values_list("blocker", "blocked"):
            hidden[one] |= rows_of[other]
            hidden[other] |= rows_of[one]
    return {user_id: tuple(sorted(rows)) for user_id, rows in hidden.items()}


of = lru_cache(maxsize=1)(Listing)


def shown_to(present: Floor, user: User | None, fee_percent: int) -> Sight:
    listing = of(present)
    return listing.sight(listing.hidden_from(user), fee_percent)


def _look(readers: Sequence[Reader], now: datetime) -> list[Sight]:
    listing = of(floor.current())
    sight = cache(listing.sight)
    are_vips = [reader.user is not None and reader.user.is_vip(now) for reader in readers]
    one_of_each = dict(zip(are_vips, readers, strict=True))
    fees = {is_vip: stakes.fee_percent(reader.user, now) for is_vip, reader in one_of_each.items()}
    return [
        sight(listing.hidden_from(each.user), fees[is_vip])
        for each, is_vip in zip(readers, are_vips, strict=True)
    ]


@lru_cache(maxsize=16)
def _draw(rows: tuple[Row, ...], fee_percent: int, language: str) -> str:
    drawn = [_draw_row(row, fee_percent, language) for row in rows]
    return render_to_string("tables/lobby/tables.html", {"rows": drawn})


@lru_cache(maxsize=256)
def _draw_row(row: Row, fee_percent: int, language: str) -> str:
    table = Table(**row.terms._asdict())
    context = {
        "table": table,
        "row": row,
        "names": [sitter.name for sitter in row.sitters if sitter.name],
        "free_seats": range(SEATS - len(row.sitters)),
        "prize": prize_at(table, fee_percent),
    }
    return render_to_string("tables/lobby/table.html", context)


PART = Part(_look, floor.EVERY_SECONDS)
