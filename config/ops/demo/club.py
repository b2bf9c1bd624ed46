"""A club in mid-season: a season behind it, weekly evenings with real tiles, and online events."""

import random
from datetime import datetime, timedelta
from typing import Any

from accounts.clubs import announcements, founding
from accounts.clubs.members import admit
from accounts.models import Club, User
from tournaments import demo as events
from tournaments.entry import entering
from tournaments.models import Match, Repeat, Season, Stage, Tournament
from tournaments.seasons import keeping
from tournaments.tiles import links, names, results, rounds

WEEK = timedelta(weeks=1)
ROUND = timedelta(minutes=30)
# In the season that is over, and so far in this one.
EVENINGS_BEFORE, EVENINGS_SINCE = 2, 3
WALK_INS = ("Hasan Demo", "Nermin Demo", "Rıfat Demo", "Sevim Demo", "Yaşar Demo")
SCALE = {"points": [12, 10, 8, 7, 6, 5, 4, 3], "later_points": 1, "best": 3}
RULES = {"preset": "101", "rising": True}


def fill(members: list[User], organiser: User, now: datetime) -> None:
    """Tonight's evening is in its second round. The first of the members is left an event to register for."""
    tonight = now.replace(minute=0, second=0, microsecond=0) - ROUND
    first = tonight - (EVENINGS_BEFORE + EVENINGS_SINCE) * WEEK
    about = "Real tiles once a week, and an online evening for those who have moved away."
    club = founding.found(organiser, "Demo Okey Club", first, access="open", description=about, rules=RULES)
    for member in members:
        admit(club, member, first)
    regulars = members[:8]

    season = keeping.begin(club, organiser, {"name": "First Season", **SCALE}, first)
    terms: dict[str, Any] = {"rules": RULES | {"hands": 3}, "swiss_rounds": 2, "repeat": Repeat.WEEKLY}
    real = {"name": "Weekly Tiles", "has_real_tiles": True, "stage": Stage.SCHEDULED, "season": season}
    events.schedule(organiser, first, first, terms | real, club)
    for week in range(EVENINGS_BEFORE + EVENINGS_SINCE):
        if week == EVENINGS_BEFORE:
            season = _turn_the_season(season, organiser, first + week * WEEK - timedelta(days=6))
        evening = _open_evening(club, organiser, regulars, is_first=not week)
        _play_round(evening, organiser, evening.starts_at + ROUND, 2)
        rounds.finish(evening.pk, organiser, evening.starts_at + 2 * ROUND)

    online = terms | {"name": "Club Night Online", "season": season}
    short = {"rules": RULES | {"hands": 1}, "swiss_rounds": 1, "repeat": Repeat.ONCE}
    events.play_one(members[:4] + members[8:12], organiser, tonight - timedelta(days=4), online | short, club)
    coming = events.schedule(organiser, tonight + timedelta(days=3), now, online, club)
    for member in members[1:7]:
        entering.register(coming.pk, member, now)

    rounds.seat(_open_evening(club, organiser, regulars).pk, organiser, now, after=1)
    announcements.announce(club, organiser, "Your best three results count for the season.", now)


def _turn_the_season(season: Season, organiser: User, now: datetime) -> Season:
    coming = _next_evening(season.club)
    keeping.end(season.pk, organiser, now)
    return keeping.begin(season.club, organiser, {"name": "Second Season", **SCALE}, now, [coming.pk])


def _next_evening(club: Club) -> Tournament:
    return club.events.get(has_real_tiles=True, stage=Stage.SCHEDULED)


def _open_evening(club: Club, organiser: User, regulars: list[User], *, is_first: bool = False) -> Tournament:
    """Type the names, and play the first round. On the first evening the members agree to theirs."""
    evening = _next_evening(club)
    now, everybody = evening.starts_at, [*(each.username for each in regulars), *WALK_INS]
    present = everybody if is_first else everybody[:1] + random.sample(everybody[1:], random.randint(9, 12))
    names.add(evening.pk, organiser, [(name,) for name in present], now)
    for member in regulars if is_first else ():
        walk_in = evening.walk_ins.get(name=member.username)
        links.ask(evening.pk, organiser, walk_in.pk, member.username, now)
        links.agree(evening.pk, member, walk_in.pk, now)
    _play_round(evening, organiser, now, 1)
    return evening


def _play_round(evening: Tournament, organiser: User, now: datetime, number: int) -> None:
    rounds.seat(evening.pk, organiser, now, after=number - 1)
    for match in evening.matches.filter(state=Match.State.LIVE):
        results.record(
            evening.pk, organiser, match.pk, random.sample(range(-101, 700), 4), now + ROUND, seen=""
        )
