"""The parts of a club's page that change while it is open: its announcements, and who is online."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from django.db.models import Count, Q
from django.template.loader import render_to_string

from accounts.clubs import announcements, rights
from accounts.models import Club
from accounts.parts import NOTHING, Part, Reader, Sight, member_ids
from accounts.social.friends import blocks_of
from accounts.standing.online import ONLINE_FOR

PATTERN = r"(\d{1,9})"
MOST_FACES = 18


class Onlooker(NamedTuple):
    """A reader who may see the club. `role` is empty for an outsider of an open one."""

    user_id: int | None
    role: str
    avoided: set[int]


Look = Callable[[Club, Sequence[Onlooker], datetime], Sequence[Sight]]


def onlookers(club: Club, readers: Sequence[Reader]) -> list[Onlooker | None]:
    roles = rights.roles_among(club.pk, member_ids(readers))
    user_ids = [reader.user.pk if reader.user else None for reader in readers]
    blocks = blocks_of({each for each in user_ids if each})
    return [
        Onlooker(each, roles.get(each or 0, ""), blocks[each or 0]) if club.is_open or each in roles else None
        for each in user_ids
    ]


def part_of(look: Look, every_seconds: float) -> Part:
    """A part that shows nothing to those who may not see its club, which is asked afresh at every look."""

    def guarded(readers: Sequence[Reader], now: datetime, club_id: str) -> list[Sight]:
        club = Club.objects.filter(pk=club_id, shut_at=None).first()
        if club is None:
            return [NOTHING] * len(readers)
        found = onlookers(club, readers)
        sights = iter(look(club, [each for each in found if each], now))
        return [next(sights) if each else NOTHING for each in found]

    return Part(guarded, every_seconds, PATTERN)


def news(club: Club, readers: Sequence[Onlooker], now: datetime) -> list[Sight]:
    fields = ("pk", "text", "posted_at", "author", "author__username", "author__face")
    rows = list(announcements.of(club.pk).values_list(*fields, named=True))

    def sight(reader: Onlooker) -> Sight:
        shown, is_runner = (
            [row for row in rows if row.author not in reader.avoided],
            reader.role in rights.RUNNERS,
        )
        context = {"club": club, "announcements": shown, "is_runner": is_runner}
        facts = (tuple(map(tuple, shown)), is_runner)
        return Sight(facts, partial(render_to_string, "clubs/news.html", context))

    return list(map(sight, readers))


def presence(club: Club, readers: Sequence[Onlooker], now: datetime) -> list[Sight]:
    """Only fellow members are told who is online."""
    here, members = Q(last_seen__gt=now - ONLINE_FOR), rights.members_of(club)
    counts = members.aggregate(members=Count("pk"), online=Count("pk", filter=here))
    rows = list(members.filter(here).order_by("name_key").values_list("pk", "username", "face")[:MOST_FACES])

    def sight(reader: Onlooker) -> Sight:
        shown = tuple(row for row in rows if reader.role and row[0] not in reader.avoided)
        online = counts["online"] if reader.role else 0
        context = {"members": counts["members"], "online": online, "people": shown}
        return Sight(tuple(context.values()), partial(render_to_string, "clubs/presence.html", context))

    return list(map(sight, readers))


NEWS = part_of(news, every_seconds=3)
PRESENCE = part_of(presence, every_seconds=10)
