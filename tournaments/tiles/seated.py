"""Real tables as the desk, the printer and a table's own phone show them, with names in full."""

from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet
from django.utils.functional import cached_property
from django.utils.text import Truncator

from rules_engine import Rules
from tables.learn.tools.sheet import LONGEST_NAME, Sheet
from tables.models.seat import SEATS
from tournaments.models import Match, Side, Slip
from tournaments.tiles.results import spelled


@dataclass(frozen=True)
class RealTable:
    match: Match

    @cached_property
    def _people(self) -> list[list[str]]:
        entries = [side.entry for side in self.match.sides.all() if side.entry]
        return [[each.shown(named=True) for each in entry.walk_ins.all()] for entry in entries]

    @property
    def names(self) -> list[str]:
        """One for each total: a player's, or a pair's."""
        return [" & ".join(people) for people in self._people]

    @property
    def seats(self) -> list[str]:
        """In the order of play. Partners sit opposite, and take turns at the earlier seat."""
        seats = [""] * SEATS
        for seat, people in enumerate(self._people):
            seats[seat :: len(self._people)] = people[:: 1 if self.match.round % 2 else -1]
        return seats

    @property
    def totals(self) -> list[int]:
        return [side.total for side in self.match.sides.all() if side.total is not None]

    @property
    def seen(self) -> str:
        return spelled(self.totals)

    @property
    def lines(self) -> list[tuple[str, int | None]]:
        return [(name, side.total) for name, side in zip(self.names, self.match.sides.all(), strict=True)]

    @property
    def slips(self) -> list[tuple[Slip, list[tuple[str, int]]]]:
        return [(slip, list(zip(self.names, slip.totals, strict=True))) for slip in self.match.slips.all()]

    def score_sheet(self) -> Sheet:
        names = tuple(Truncator(name).chars(LONGEST_NAME) for name in self.seats)
        return Sheet(Rules.from_dict(self.match.tournament.rules), names)


def real_tables(matches: QuerySet[Match]) -> list[RealTable]:
    """Without the byes."""
    sides = Side.objects.order_by("seat").select_related("entry").prefetch_related("entry__walk_ins")
    found = matches.filter(code__isnull=False).order_by("round", "number")
    return [RealTable(match) for match in found.prefetch_related(Prefetch("sides", sides), "slips")]
