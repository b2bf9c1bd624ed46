"""What `benchmarks.clubs` runs inside its site: filling clubs, and reading their pages as a member."""

import time
from datetime import date, timedelta
from statistics import median
from typing import Any

from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.clubs import announcements, founding
from accounts.models import Club, ClubMember, User
from tables.clubs import rooms
from tournaments.models import Entry, Participant, Season, Stage, Tournament
from tournaments.models.entries import Status

# Members and events.
SMALL, LARGE = (10, 2), (1000, 100)
ENTRANTS = 32
# One member in this many is online, and one event in this many is still to come.
ONE_IN = 10
WARM_UPS = 3
CORRECTIONS = 5


def fill(members: int, events: int) -> tuple[Club, Client]:
    """A club with an announcement, a room and a season of all its past events; and a member's browser."""
    now = timezone.now()
    people = User.objects.bulk_create(
        User(
            username=f"Üye {members} {number}",
            date_of_birth=date(1980, 1, 1),
            terms_accepted_at=now,
            last_seen=None if number % ONE_IN else now,
        )
        for number in range(members)
    )
    owner, reader = people[:2]
    club = founding.found(owner, f"Club of {members}", now)
    ClubMember.objects.bulk_create(ClubMember(club=club, user=user, joined_at=now) for user in people[1:])
    announcements.announce(club, owner, "Friday at eight", now)
    rooms.sit(club, owner, now)
    season = Season.objects.create(club=club, name="Winter", points=[10, 8, 6, 5, 4], best=20, begun_at=now)
    for number in range(events):
        is_coming = number % ONE_IN == 0
        start = now + timedelta(days=1 + number) * (1 if is_coming else -1)
        event = Tournament.objects.create(
            name=f"Evening {number}",
            club=club,
            season=season,
            rules=club.rules,
            shares=[100],
            zone="UTC",
            stage=Stage.REGISTRATION if is_coming else Stage.FINISHED,
            ended_at=None if is_coming else start,
            **dict.fromkeys(("opens_at", "starts_at", "planned_at"), start),
        )
        _enter(event, [people[(7 * number + place) % members] for place in range(min(ENTRANTS, members))])
    browser = Client(headers={"host": "localhost"})
    browser.force_login(reader)
    return club, browser


def _enter(event: Tournament, users: list[User]) -> None:
    status = Status.PLAYING if event.ended_at else Status.REGISTERED
    entries = Entry.objects.bulk_create(
        Entry(
            tournament=event, status=status, entered_at=event.opens_at, rank=rank if event.ended_at else None
        )
        for rank in range(1, len(users) + 1)
    )
    Participant.objects.bulk_create(
        Participant(tournament=event, entry=entry, user=user)
        for entry, user in zip(entries, users, strict=True)
    )


def read(club: Club, browser: Client) -> tuple[float, int]:
    """The milliseconds and the queries that the club's page takes."""
    with CaptureQueriesContext(connection) as queries:
        started = time.perf_counter()
        page = browser.get(club.get_absolute_url())
        seconds = time.perf_counter() - started
    if not all(words in page.text for words in ("Friday at eight", "Evening 0", "Winter")):
        raise SystemExit(f"The page of {club} is not whole: it answered {page.status_code}.")
    return 1000 * seconds, len(queries)


def _read_after_a_result(club: Club, browser: Client) -> float:
    Tournament.objects.filter(club=club).update(version=F("version") + 1)
    return read(club, browser)[0]


def measure(requests: int) -> list[dict[str, Any]]:
    clubs = [fill(*size) for size in (SMALL, LARGE)]
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    turns = [[read(*club) for club in clubs] for _ in range(WARM_UPS + requests)][WARM_UPS:]
    return [
        {
            "members": members,
            "events": events,
            "ms": median(turn[side][0] for turn in turns),
            # Once a minute, a page also notes that its reader is online.
            "queries": min(turn[side][1] for turn in turns),
            "fresh_ms": median(_read_after_a_result(*clubs[side]) for _ in range(CORRECTIONS)),
        }
        for side, (members, events) in enumerate((SMALL, LARGE))
    ]
