"""Whom a waiting room concerns: those invited, its club or, if it is open, its host's friends."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy, gettext_noop

from accounts.clubs.rights import memberships
from accounts.models import Friendship
from accounts.reach.occasions import Occasion, Readers
from accounts.social import invitations
from accounts.social.friends import blocks_of
from tables import kinds
from tables.models import Seat, Status, Table
from tables.models.seat import SEATS
from tables.models.table import LIVE

# A seat is seldom free for longer.
FRESH_FOR = timedelta(minutes=5)
INVITED = gettext_noop("%(name)s invites you to a table")
BY_FRIEND = gettext_noop("%(name)s has opened a table")
BY_CLUB = gettext_noop("A table is open at %(name)s")


def table_opened(readers: Readers, now: datetime) -> Iterator[Occasion]:
    if not (rooms := _waiting()):
        return
    timed = kinds.where(lambda kind: kind.is_timed)
    playing = Seat.objects.filter(table__status__in=LIVE, table__kind__in=timed, connected=True)
    idle = readers.exclude(user__in=playing.exclude(user=None).values("user"))
    avoided = blocks_of(set().union(*rooms.values()))
    for user_id, table, topic, title, name in _concerned(rooms, idle, now):
        people = rooms[table]
        if user_id in (*people, *table.removed) or any(user_id in avoided[each] for each in people):
            continue
        yield Occasion(
            user_id,
            topic=topic,
            title=title,
            text=gettext_noop("%(game)s. There is a seat for you."),
            params={"name": name, "game": gettext_lazy(table.game.title)},
            path=_path(table),
            until=now + FRESH_FOR,
        )


def _waiting() -> dict[Table, set[int]]:
    """Each room where somebody waits beside a free seat, with the ids of its host and of all who sit."""
    hosted = kinds.where(lambda kind: kind.has_host)
    seats = Seat.objects.filter(table__status=Status.WAITING, table__kind__in=hosted)
    rooms = defaultdict(list)
    for seat in seats.select_related("table__host", "table__club"):
        rooms[seat.table].append(seat)
    return {
        table: {each for each in (table.host_id, *(seat.user_id for seat in taken)) if each}
        for table, taken in rooms.items()
        if len(taken) < SEATS and any(seat.connected for seat in taken)
    }


def _concerned(
    rooms: dict[Table, set[int]], readers: Readers, now: datetime
) -> Iterator[tuple[int, Table, str, str, str]]:
    """The reader, the room, the topic, the title and the name in it."""
    by_path = {_path(table): table for table in rooms}
    by_club, by_host = defaultdict(list), {}
    for table in rooms:
        if table.club is not None and table.club.shut_at is None:
            by_club[table.club.pk].append((table, table.club.name))
        elif table.policy.is_listed and table.host is not None and not table.host.is_shut_out(now):
            by_host[table.host.pk] = table, table.host.username

    members = list(memberships().filter(club__in=by_club, user__in=readers).values_list("club", "user"))
    invited = invitations.unexpired(now).filter(url__in=by_path, recipient__in=readers, is_accepted=False)
    for each in invited.select_related("sender"):
        table = by_path[each.url]
        if table.club_id is None or (table.club_id, each.recipient_id) in members:
            yield each.recipient_id, table, f"invited:{each.sender_id}", INVITED, each.sender.username

    ends = ("sender", "recipient")
    for host, reader in (ends, ends[::-1]):
        theirs = Q(**{f"{host}__in": by_host, f"{reader}__in": readers}, accepted_at__isnull=False)
        for host_id, user_id in Friendship.objects.filter(theirs).values_list(host, reader):
            table, name = by_host[host_id]
            yield user_id, table, f"friend:{host_id}", BY_FRIEND, name

    for club_id, user_id in members:
        for table, name in by_club[club_id]:
            yield user_id, table, f"club:{club_id}", BY_CLUB, name


def _path(table: Table) -> str:
    return reverse("room", args=[table.code])
