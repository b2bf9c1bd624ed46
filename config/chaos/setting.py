"""Fills the throw-away site with staked matches, running tables and tournaments. It runs inside that site."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice
from random import Random
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.moderation.roles import Role, appoint
from config.load.head_start import Script, write_script
from config.load.plan import LoadError, Party
from config.load.population import Member, make_members, public_terms, seat_members
from economy.models import Tier
from tables import kinds
from tables.models import Table
from tables.models.seat import SEATS
from tables.play import stakes
from tables.store.live import LiveTable
from tournaments.entry import entering
from tournaments.event.changes import changing
from tournaments.models import Stage, Tournament
from tournaments.running import rounds, scheduling

# A match starts this many moves from its end, so that pots are paid all through a run.
MOVES_LEFT = (20, 100)
# It has no reserve of time to fall back on.
SLOW_GAME = "classic"
SLOW_MOVES_LEFT = 120
# Its matches are the shortest.
AGAIN_GAME = "51"
ENTRANTS = 8
FEE = 100


@transaction.atomic
def set_up(terms: dict[str, Any]) -> dict[str, Any]:
    """The parties to seat, by how they are to play, and the cookie of each tournament's entrant."""
    if User.objects.exists():
        raise LoadError("A chaos run needs an empty site.")
    now, random, games = timezone.now(), Random(terms["seed"]), terms["games"]
    scripts = {game: write_script(game, f"{terms['seed']} {game}", now) for game in games}
    one_hand = write_script(AGAIN_GAME, f"{terms['seed']} one hand", now, hands=1)
    most = SEATS * (terms["tables"] + 7) + (ENTRANTS + 1) * len(terms["tournaments"])
    members = make_members(most, now)

    def match(game: str, people: int = SEATS, moves_left: int | None = None) -> Party:
        party = list(islice(members, people))
        return _match(scripts[game], party, moves_left or random.randint(*MOVES_LEFT), now)

    def running(people: int) -> Party:
        return _match(
            one_hand, list(islice(members, people)), random.randint(*MOVES_LEFT), now, kinds.RUNNING
        )

    damaged = match(games[0])
    Table.objects.filter(pk=damaged.table).update(state={"format": 0}, due_at=now)
    parties = {
        "quick": [
            match(games[number % len(games)], random.choice((2, SEATS)) if number else 2)
            for number in range(terms["tables"])
        ],
        "slow": [] if terms["is_short"] else [match(SLOW_GAME, SEATS, SLOW_MOVES_LEFT) for _ in range(2)],
        # The two short companies are to merge.
        "again": [running(SEATS)]
        + ([] if terms["is_short"] else [match(AGAIN_GAME), running(2), running(2)]),
    }
    entrants = [each for count in terms["tournaments"] for each in _tournament(count, members, now)]
    return {
        "parties": parties,
        "entrants": [(user.pk, cookie) for user, cookie in entrants],
        "damaged": damaged.table,
    }


def _match(
    script: Script, party: list[Member], moves_left: int, now: datetime, policy: kinds.Policy = kinds.PUBLIC
) -> Party:
    tier = Tier.objects.get(slug=Tier.Slug.ROOKIE)
    place = max(len(script.states) - moves_left, 0)
    table = script.start(place, now, **public_terms(policy, tier))
    seat_members(table, [user for user, _cookie in party], now)
    live = LiveTable(table, list(table.seats.all()), now)
    for seat in live.seats:
        if seat.is_bot:
            stakes.take(live, seat)
    return Party(table.pk, [cookie for _user, cookie in party])


def _tournament(swiss_rounds: int, members: Iterator[Member], now: datetime) -> list[Member]:
    (organiser, _cookie), *entrants = islice(members, ENTRANTS + 1)
    appoint(organiser, Role.ORGANISER)
    terms = {
        "name": f"Cup of {swiss_rounds}",
        "rules": {"preset": "101", "hands": 1},
        "swiss_rounds": swiss_rounds,
        "break_seconds": 1,
        "fee": FEE,
        "shares": [50, 30, 20],
        "opens_at": now,
        "starts_at": now + timedelta(minutes=1),
        "zone": settings.TIME_ZONE,
    }
    event = scheduling.schedule(organiser, terms, now)
    Tournament.objects.filter(pk=event.pk).update(stage=Stage.CHECK_IN)
    for user, _cookie in entrants:
        entering.register(event.pk, user, now)
    with changing(event.pk, now) as event:
        rounds.start(event, now)
    return entrants
