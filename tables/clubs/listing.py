"""A club's rooms as its page and its members' lobbies show them, kept up to date."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string

from accounts.clubs import live, rights
from accounts.clubs.live import Onlooker
from accounts.models import Club, ClubMember
from accounts.parts import NOTHING, Part, Reader, Sight, member_ids
from accounts.plumbing.compiled import compiled
from accounts.social.friends import blocks_of
from tables.choosing.choice import Choice
from tables.clubs import rooms
from tables.clubs.rooms import Room
from tables.lobby.hall.floor import EVERY_SECONDS, Sitter
from tables.models.seat import SEATS

MOST_ON_PAGE = 12
MOST_IN_LOBBY = 3


class Row(NamedTuple):
    table_id: str
    choice: Choice
    sitters: tuple[Sitter, ...]
    has_a_seat: bool
    is_own: bool

    @property
    def free_seats(self) -> range:
        return range(SEATS - len(self.sitters))


class Listed(NamedTuple):
    pk: int
    name: str
    emblem: str
    rows: tuple[Row, ...]


def _rows(present: list[Room], user_id: int | None, avoided: set[int], most: int) -> tuple[Row, ...]:
    shown = [room for room in present if room.welcomes(user_id, avoided)][:most]
    return tuple(
        Row(
            room.table.pk,
            Choice.of(room.table),
            tuple(room.sitters),
            room.has_a_seat,
            user_id in room.user_ids,
        )
        for room in shown
    )


def _of_club(club: Club, readers: Sequence[Onlooker], now: datetime) -> list[Sight]:
    present = rooms.of_clubs([club.pk])[club.pk]

    def sight(reader: Onlooker) -> Sight:
        rows = _rows(present, reader.user_id, reader.avoided, MOST_ON_PAGE)
        context = {"club": club, "rows": rows, "may_sit": bool(reader.role)}
        return Sight((rows, bool(reader.role)), partial(render_to_string, "clubs/rooms.html", context))

    return list(map(sight, readers))


def club_section(request: HttpRequest, club: Club, now: datetime) -> str:
    [reader] = live.onlookers(club, [Reader.of(request)])
    if reader is None or club.shut_at is not None:
        return ""
    [sight] = _of_club(club, [reader], now)
    context = {"club": club, "role": reader.role, "choice": Choice.of(club), "rooms": sight}
    context["part"] = sight.attributes(f"clubrooms/{club.pk}")
    return render_to_string("clubs/rooms_section.html", context, request)


def _clubs(user_ids: Collection[int]) -> QuerySet[ClubMember, Any]:
    own = rights.memberships().filter(user__in=user_ids, club__shut_at=None)
    return own.order_by("club__name_key", "club").values_list("user", "club", "club__name", "club__emblem")


clubs_of_one = compiled(lambda user_id: _clubs([user_id]))


def _of_members(readers: Sequence[Reader], now: datetime) -> list[Sight]:
    user_ids = member_ids(readers)
    joined = clubs_of_one(min(user_ids)) if len(user_ids) == 1 else list(_clubs(user_ids))
    present = rooms.of_clubs({club_id for _user_id, club_id, *_rest in joined}) if joined else {}
    blocks = blocks_of(user_ids if present else ())
    found = defaultdict(list)
    for user_id, club_id, name, emblem in joined:
        rows = _rows(present.get(club_id, []), user_id, blocks[user_id], MOST_IN_LOBBY)
        found[user_id].append(Listed(club_id, name, emblem, rows))

    def sight(clubs: list[Listed]) -> Sight:
        clubs = sorted(clubs, key=lambda club: not club.rows)
        return Sight(tuple(clubs), partial(render_to_string, "clubs/lobby_clubs.html", {"clubs": clubs}))

    return [
        sight(found[each.user.pk]) if each.user and each.user.pk in found else NOTHING for each in readers
    ]


def lobby_section(request: HttpRequest, now: datetime) -> str:
    reader = Reader.of(request)
    if reader.member is None or (sight := _of_members([reader], now)[0]) is NOTHING:
        return ""
    return render_to_string("clubs/lobby.html", {"clubs": sight}, request)


ROOMS = live.part_of(_of_club, every_seconds=2)
LOBBY = Part(_of_members, EVERY_SECONDS)
