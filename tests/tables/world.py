"""A site in one thread, with time passed in: players act through the real services, and the sweep runs
whenever something is due."""

import re
import secrets
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
import time_machine
from django.db import connection
from django.db.models import Min
from django.test import TestCase
from django.utils import timezone

from rules_engine import Rules, choose_move, load_state, view
from tables.lobby import matchmaking, rematch, rooms
from tables.models import Pulse, Seat, Status, Table
from tables.play import dealing, moves
from tables.seats import presence, seating, starting
from tables.store import pulses
from tables.store.live import Caller
from tables.upkeep import sweep
from tests.accounts.people import guest, member

PROCESS = "web-test"
# A tile in JSON.
TILE = re.compile(r'"([RYBK]\d{1,2}|F)"')


class Player:
    """One user with one socket at one table."""

    def __init__(self, world, user, table):
        self.world, self.user, self.table_id = world, user, table.pk
        self.caller = None

    def do(self, service, *args):
        with self.world.committing():
            return service(self.caller, *args, self.world.now)

    def connect(self, process=PROCESS):
        self.caller = Caller(self.table_id, self.user.pk, uuid4().hex)
        pulses.beat(process, self.world.now)
        return self.do(presence.connect, process)

    def arrive(self):
        self.connect()
        self.do(starting.add_salt, secrets.token_hex(16))
        return self

    def leave(self):
        with self.world.committing():
            presence.leave(self.table_id, self.user.pk, self.world.now)

    def move(self, move, *, request_id=None, version=None):
        seen = self.table.version if version is None else version
        return self.do(moves.submit, request_id or uuid4().hex, seen, move)

    def again(self):
        table_id = self.do(rematch.play_again).split("/")[-2]
        return Player(self.world, self.user, Table.objects.get(pk=table_id))

    def best_move(self):
        seats = Seat.objects.values_list("number", "table__state")
        number, state = seats.get(table=self.table_id, user=self.user)
        return choose_move(view(load_state(state), number), "medium", 0).to_dict()

    def play_turn(self):
        hand = self.state.hand_number
        while self.is_to_move and self.state.hand_number == hand:
            self.move(self.best_move())

    @property
    def frame(self):
        return self.do(presence.sync)

    @property
    def table(self):
        return Table.objects.get(pk=self.table_id)

    @property
    def seat(self):
        return Seat.objects.get(table=self.table_id, user=self.user)

    @property
    def state(self):
        return load_state(Table.objects.values_list("state", flat=True).get(pk=self.table_id))

    @property
    def is_to_move(self):
        """Tests ask this at every step, so it takes one narrow query."""
        seats = Seat.objects.filter(table=self.table_id, user=self.user, table__status=Status.PLAYING)
        return any(
            load_state(state).turn == seat for seat, state in seats.values_list("number", "table__state")
        )

    @property
    def seconds_left(self):
        return (self.table.clock_ends_at - self.world.now).total_seconds()


class World:
    def __init__(self, traveller, tasks):
        self.traveller, self.tasks = traveller, tasks
        self.dead = set()

    @property
    def now(self):
        return timezone.now()

    @contextmanager
    def committing(self):
        """Run what waits for a commit, though the test's own transaction never commits."""
        if not connection.in_atomic_block:
            yield
            return
        with TestCase.captureOnCommitCallbacks(execute=True):
            yield

    def sweep(self):
        with self.committing():
            sweep.sweep(self.now)

    def wait(self, seconds, *, until=lambda: False):
        """Let time pass on a healthy site."""
        end = self.now + timedelta(seconds=seconds)
        while not until():
            if self.tasks.waiting:
                with self.committing():
                    self.tasks.waiting.pop(0).run()
                continue
            due = Table.objects.aggregate(due=Min("due_at"))["due"]
            if self.now >= end and (due is None or due > end):
                return
            steps = [end, due or end, self.now + timedelta(seconds=1) if self.dead else end]
            self.traveller.move_to(max(self.now, min(steps)))
            Pulse.objects.exclude(pk__in=self.dead).update(beat_at=self.now)
            self.sweep()

    def wait_until(self, condition, most_seconds=3600):
        self.wait(most_seconds, until=condition)
        assert condition()

    def stand_still(self, seconds):
        """Let time pass with nothing running."""
        self.traveller.shift(timedelta(seconds=seconds))

    def play_now(self, user=None, preset="classic", tier=""):
        user = user or guest()
        with self.committing():
            return Player(self, user, matchmaking.play_now(user, preset, tier, self.now))

    def play_computer(self, user=None, preset="classic", level="medium", **options):
        user = user or guest()
        rules = Rules.from_dict({"preset": preset, **options})
        return Player(self, user, seating.play_computer(user, rules, level, self.now))

    def open_room(self, host=None, preset="classic", **options):
        host = host or member()
        rules = Rules.from_dict({"preset": preset, **options})
        return Player(self, host, rooms.create(host, rules, self.now)).arrive()

    def join(self, host, user=None):
        user = user or guest()
        return Player(self, user, rooms.join(user, host.table.code, self.now)).arrive()

    def match(self, people=4, preset="classic", **options):
        """A private match at its first move, with people in the first seats and bots in the rest."""
        host = self.open_room(preset=preset, **options)
        players = [host] + [self.join(host) for _ in range(people - 1)]
        for number in range(people, 4):
            host.do(rooms.add_bot, number)
        host.do(rooms.start)
        return players

    def public_match(self, users, preset="classic", tier="", **options):
        """A public match at its first move, its players in seat order. Options keep a test's match short."""
        players = [self.play_now(user, preset, tier) for user in users]
        Table.objects.filter(pk=players[0].table_id).update(rules={"preset": preset, **options})
        for player in players:
            player.arrive()
        self.wait_until(lambda: players[0].table.status == Status.PLAYING)
        return sorted(players, key=lambda player: player.seat.number)

    def finish_hand(self, players):
        """These players make every move of theirs, until the hand is over."""
        first = players[0]
        while first.state.turn is not None:
            self.wait_until(lambda: first.state.turn is None or any(player.is_to_move for player in players))
            for player in players:
                player.play_turn()

    def play_out(self, players):
        """The same, until the match is over."""
        self.finish_hand(players)
        while players[0].table.is_live:
            for player in players:
                player.do(dealing.declare_ready)
            self.wait_until(lambda: not players[0].table.is_live or players[0].state.turn is not None)
            self.finish_hand(players)


@pytest.fixture
def world(db, tasks):
    with time_machine.travel(datetime(2026, 3, 10, 9, tzinfo=UTC), tick=False) as traveller:
        yield World(traveller, tasks)
