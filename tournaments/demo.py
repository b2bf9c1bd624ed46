"""Tournaments for `istaka demo`: one that bots have played in its members' names, and some to come."""

import random
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings

from accounts.models import Club, User
from rules_engine import choose_move, view
from tables.models import Mover, Table
from tables.play import dealing, moves
from tables.play.changes import changing as changing_table
from tables.seats import starting
from tournaments.desk import rulings
from tournaments.entry import entering, invitations
from tournaments.event.changes import changing
from tournaments.models import Format, Match, Repeat, Stage, Tournament
from tournaments.running import results, rounds, scheduling

ROUND = timedelta(minutes=12)


def fill(members: list[User], organiser: User, now: datetime) -> None:
    """The first of the members is the one who signs in, and is left events to register for."""
    players = [member for member in members if member != organiser]
    hour = now.replace(minute=0, second=0, microsecond=0)
    cup = {
        "name": "Founders' Cup",
        "description": "Two Swiss rounds, and a final table for the best four.",
        "rules": {"preset": "101", "hands": 2},
        "format": Format.SWISS_FINAL,
        "swiss_rounds": 2,
        "fee": 100,
    }
    play_one(players[:11], organiser, hour - timedelta(hours=1), cup)
    coming: list[dict[str, Any]] = [
        {"name": "Evening 101", "rules": {"preset": "101", "hands": 4}, "fee": 200, "repeat": Repeat.WEEKLY},
        {
            "name": "Çanak Cup",
            "rules": {"preset": "canak", "hands": 4},
            "format": Format.KNOCKOUT,
            "size": 16,
        },
        {"name": "Partners' Night", "rules": {"preset": "classic-teams", "hands": 4}, "size": 16},
        {"name": "Club Fifty-One", "rules": {"preset": "51", "hands": 3}, "by_invitation": True, "size": 12},
    ]
    for days, terms in enumerate(coming, start=1):
        tournament = schedule(organiser, hour + timedelta(days=days), now, terms)
        if tournament.by_invitation:
            invitations.invite(tournament.pk, organiser, [player.pk for player in players[:12]], now)
        for player in [] if tournament.game.teams else players[1 : 13 - 2 * days]:
            entering.register(tournament.pk, player, now)


def play_out(table_id: str, now: datetime, lots: random.Random) -> None:
    """Play a table to its end at once, a bot choosing the moves of every player who has not left."""
    with changing_table(table_id, now) as live:
        for seat in live.people:
            if not seat.has_left:
                seat.connection, seat.absent_since = "demo", None
        if not live.is_dealt:
            starting.countdown_ended(live)
        while live.table.is_live:
            if (mover := live.to_move) is None:
                dealing.deal(live)
            else:
                move = choose_move(view(live.state, mover.number), "medium", lots.getrandbits(32))
                moves.play(live, move, Mover.PLAYER if mover.is_self_played else Mover.BOT)


def play_one(
    players: list[User], organiser: User, start: datetime, terms: dict[str, Any], club: Club | None = None
) -> None:
    check_in = start - timedelta(minutes=15)
    tournament = schedule(organiser, start, check_in, terms, club)
    Tournament.objects.filter(pk=tournament.pk).update(stage=Stage.CHECK_IN)
    for player in players:
        entering.register(tournament.pk, player, check_in)
    rulings.announce(tournament.pk, organiser, "Welcome, and good luck.", start)
    with changing(tournament.pk, start) as tournament:
        rounds.start(tournament, start)
    now, lots = start, random.Random()
    while tournament.stage == Stage.PLAYING:
        now += ROUND
        for table_id in tournament.matches.filter(state=Match.State.LIVE).values_list("table_id", flat=True):
            play_out(table_id, now, lots)
            results.match_ended(Table.objects.get(pk=table_id), now)
        with changing(tournament.pk, now) as tournament:
            rounds.go_on(tournament, now)


def schedule(
    organiser: User, start: datetime, now: datetime, terms: dict[str, Any], club: Club | None = None
) -> Tournament:
    usual = {"starts_at": start, "opens_at": now, "zone": settings.TIME_ZONE, "shares": [50, 30, 20]}
    # Opened here, since `progress` would wait for a web process, and none is running.
    return scheduling.schedule(organiser, usual | {"stage": Stage.REGISTRATION} | terms, now, club=club)
