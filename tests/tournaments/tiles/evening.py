"""An event with real tiles, run through the real services."""

from django.urls import reverse

from tests.tournaments.hall import organiser
from tournaments.event.scorebook import Scorebook
from tournaments.models import Match, Tournament, WalkIn
from tournaments.running import scheduling
from tournaments.tiles import names, results, rounds
from tournaments.tiles.seated import real_tables

NAMES = [
    *("Ayşe Yılmaz", "Burak Şahin", "Cemil Öztürk", "Derya Çelik", "Ekrem Doğan", "Fatma Güneş"),
    *("Gökhan Arslan", "Hülya Koç", "İlhan Işık", "Jale Kurt", "Kadir Polat", "Leyla Tekin"),
]


class Evening:
    def __init__(self, world, players=0, preset="101", *, by=None, club=None, **terms):
        self.world, self.organiser = world, by or organiser()
        usual = {
            "name": "Friday Night",
            "has_real_tiles": True,
            "rules": {"preset": preset, "hands": 3},
            "swiss_rounds": 2,
            "shares": [100],
            "opens_at": world.now,
            "starts_at": world.now,
            "zone": "Europe/Istanbul",
        }
        self.pk = scheduling.schedule(self.organiser, usual | terms, world.now, club=club).pk
        size = len(self.row.game.sides[0])
        self.do(names.add, [tuple(NAMES[at : at + size]) for at in range(0, players, size)])

    @property
    def row(self):
        return Tournament.objects.get(pk=self.pk)

    def url(self, route, *arguments):
        return reverse(route, args=[self.pk, *arguments])

    def do(self, service, *arguments, by=None, **details):
        return service(self.pk, by or self.organiser, *arguments, self.world.now, **details)

    def walk_in(self, name):
        return WalkIn.objects.get(tournament=self.pk, name=name)

    def tables(self):
        return real_tables(Match.objects.filter(tournament=self.pk, round=self.row.round))

    def seat(self):
        self.do(rounds.seat, after=self.row.round)
        return self.tables()

    def play(self, times=1):
        """Names that come earlier in the alphabet do better."""
        for _ in range(times):
            for table in self.seat():
                totals = [100 * sorted(table.names).index(name) for name in table.names]
                assert self.do(results.record, table.match.pk, totals, seen="")
        return self

    def finish(self):
        self.do(rounds.finish)
        return self

    def standings(self):
        """By the first name of each entry."""
        first = dict(WalkIn.objects.filter(tournament=self.pk).order_by("-pk").values_list("entry", "name"))
        return {first[each.entrant]: each for each in Scorebook.of(self.row).standings()}
