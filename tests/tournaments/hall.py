"""Events run through the real services, on the one-thread site of tests/tables/world.py."""

import random
from datetime import timedelta

from allauth.account.models import EmailAddress

from accounts.clubs.members import admit
from accounts.models import Notice
from accounts.moderation.roles import Role, appoint
from accounts.notices import text_of
from economy.audit import audit
from tables.models import Table
from tables.play import settlement
from tables.play.changes import changing
from tables.store import outbox
from tests.accounts.people import member
from tests.economy.books import member_with
from tournaments import demo
from tournaments.entry import entering, partners
from tournaments.event.scorebook import Scorebook
from tournaments.models import Match, PartnerRequest, Stage, Tournament
from tournaments.running import progress, scheduling

CHIPS = 1000


def organiser(name=None):
    user = member(name)
    appoint(user, Role.ORGANISER)
    return user


def confirmed(name, address):
    user = member(name, email=address)
    EmailAddress.objects.create(user=user, email=address, primary=True, verified=True)
    return user


def letters_to(user):
    return [text_of(notice) for notice in Notice.objects.filter(user=user).order_by("pk")]


class Event:
    """It starts in 90 minutes, with two minutes of check-in and breaks of ten seconds."""

    def __init__(self, world, preset="101", *, club=None, **terms):
        self.world, self.club, self.players = world, club, []
        self.organiser = club.owner if club else organiser()
        usual = {
            "name": "Friday Cup",
            "rules": {"preset": preset, "hands": 1},
            "swiss_rounds": 2,
            "shares": [50, 30, 20],
            "opens_at": world.now,
            "starts_at": world.now + timedelta(minutes=90),
            "zone": "Europe/Istanbul",
            "check_in_minutes": 2,
            "break_seconds": 10,
            "seed": "fixed",
        }
        self.pk = scheduling.schedule(self.organiser, usual | terms, world.now, club=club).pk
        progress.advance(world.now)

    @property
    def row(self):
        return Tournament.objects.get(pk=self.pk)

    def do(self, service, user, *args):
        return service(self.pk, user, *args, self.world.now)

    def rule(self, service, by=None, **details):
        return service(self.pk, by or self.organiser, "For the test", self.world.now, **details)

    def newcomer(self):
        user = member_with(CHIPS)
        if self.club:
            admit(self.club, user, self.world.now)
        return user

    def enter(self, entrants):
        is_paired, new = self.row.game.teams, []
        for _ in range(entrants):
            new.append(user := self.newcomer())
            if is_paired:
                new.append(partner := self.newcomer())
                self.do(partners.ask, user, partner.username)
                self.do(partners.accept, partner, PartnerRequest.objects.get(sender=user).pk)
            else:
                self.do(entering.register, user)
        self.players += new
        return new

    def wait_until(self, condition):
        """Let time pass on a healthy site, for events alone: their tables stand still."""
        for _ in range(2000):
            if condition(self.row):
                return
            self.world.traveller.move_to(self.row.due_at)
            progress.advance(self.world.now)
        raise AssertionError(f"The event is stuck in {self.row.stage}.")

    def open_check_in(self):
        self.wait_until(lambda row: row.stage == Stage.CHECK_IN)

    def start(self, entrants=0, present=None):
        self.enter(entrants)
        self.open_check_in()
        for user in self.players if present is None else present:
            self.do(entering.check_in, user)
        self.wait_until(lambda row: row.stage != Stage.CHECK_IN)
        return self

    def live(self):
        return list(Match.objects.filter(tournament=self.pk, state=Match.State.LIVE).order_by("number"))

    def seated(self):
        return [[seat.user for seat in match.table.seats.all()] for match in self.live()]

    def play_round(self, lots=None):
        """Really play every table."""
        lots = lots or random.Random(0)
        for match in self.live():
            Table.objects.filter(pk=match.table_id).update(secret=lots.randbytes(32).hex())
            demo.play_out(match.table_id, self.world.now, lots)
        outbox.deliver(self.world.now)

    def decide_round(self, total=None, away=()):
        """End every table with the totals that a test chooses. By default, earlier entrants do better."""
        total = total or (lambda user: self.players.index(user) if user else 999)
        for match in self.live():
            with changing(match.table_id, self.world.now) as live:
                settlement.close(live)
                live.table.status = "finished"
                for seat in live.seats:
                    seat.total, seat.connection = total(seat.user), "" if seat.user in away else "test"
        outbox.deliver(self.world.now)

    def next_round(self):
        self.wait_until(lambda row: row.break_ends_at is None)

    def finish(self, total=None):
        while self.row.stage == Stage.PLAYING:
            self.decide_round(total)
            self.next_round()
        assert audit().problems == []

    def entry(self, user):
        return entering.entry_of(self.row, user)

    def standing(self, user):
        entrant = self.entry(user).pk
        return next(each for each in Scorebook.of(self.row).standings() if each.entrant == entrant)
