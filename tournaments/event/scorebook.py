"""An event's results and rulings, read afresh from the database. No total is ever stored."""

from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from django.db.models import Q

from tournaments.models import Act, Format, Match, Side, Stage, Status, Tournament
from tournaments.rules import scoring
from tournaments.rules.scoring import Penalty, Result, Sheet, Standing
from tournaments.rules.seating import History


@dataclass(frozen=True, slots=True)
class Scorebook:
    tournament: Tournament
    statuses: dict[int, str]
    # By match, in the order of rounds and tables. Voided matches are left out.
    sheets: dict[int, Sheet]
    penalties: list[Penalty]
    disqualified: frozenset[int]
    # Entrants with a member who is banned or deleted, or was when the prizes were paid.
    gone: frozenset[int]

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        # Entries are read last, so that a page, which holds no lock, finds all whom the other rows name.
        sheets, penalties = _sheets(tournament), _penalties(tournament)
        statuses = dict(tournament.entries.exclude(status=Status.WAITING).values_list("pk", "status"))
        disqualified = frozenset(pk for pk, status in statuses.items() if status == Status.DISQUALIFIED)
        return cls(tournament, statuses, sheets, penalties, disqualified, _gone(tournament))

    def without_rulings(self) -> Self:
        return replace(self, penalties=[], disqualified=frozenset())

    def standings(self) -> list[Standing]:
        return scoring.standings(
            self.statuses,
            list(self.sheets.values()),
            self.penalties,
            self.disqualified | self.gone,
            lowest_wins=self.tournament.game.lowest_wins,
        )

    def history(self) -> History:
        history = History()
        for sheet in self.sheets.values():
            if not sheet.is_bye:
                history.add([result.entrant for result in sheet.results])
        return history

    def going_on(self) -> set[int]:
        """Of those still playing, who would sit in the next round if it were seated now."""
        tournament = self.tournament
        playing = [each.entrant for each in self.standings() if self.statuses[each.entrant] == Status.PLAYING]
        if tournament.round == 0 or tournament.has_swiss_rounds_left:
            return set(playing)
        if tournament.format == Format.SWISS_FINAL:
            return set(playing[: tournament.sides])
        table_of = {
            result.entrant: match
            for match, sheet in self.sheets.items()
            if sheet.round == tournament.round
            for result in sheet.results
        }
        tables = defaultdict(list)
        for entrant in playing:
            tables[table_of.get(entrant)].append(entrant)
        return {entrant for table in tables.values() for entrant in table[: tournament.sides // 2]}


def _gone(tournament: Tournament) -> frozenset[int]:
    if tournament.has_real_tiles:
        return frozenset()
    if tournament.stage == Stage.FINISHED:
        entries = tournament.entries.filter(rank=None)
    else:
        entries = tournament.entries.filter(
            Q(participants__user__is_banned=True) | Q(participants__user__is_active=False)
        )
    return frozenset(entries.values_list("pk", flat=True))


def _sheets(tournament: Tournament) -> dict[int, Sheet]:
    sides = Side.objects.filter(match__tournament=tournament).exclude(match__state=Match.State.VOID)
    rows = sides.order_by("match__round", "match__number", "seat").values_list(
        "match_id", "match__round", "entry_id", "total", "has_forfeited", "lot"
    )
    results = defaultdict(list)
    for match, number, entrant, total, has_forfeited, lot in rows:
        results[match, number].append(Result(entrant, total, has_forfeited, lot))
    is_knockout = tournament.format == Format.KNOCKOUT
    return {
        match: Sheet(
            number, table, tournament.is_decisive(number), is_knockout or not tournament.is_decisive(number)
        )
        for (match, number), table in results.items()
    }


def _penalties(tournament: Tournament) -> list[Penalty]:
    standing = tournament.acts.filter(kind=Act.Kind.PENALTY, reversal=None)
    rows = standing.values_list("entry_id", "round", "points")
    return [Penalty(entrant, number, Fraction(points or 0)) for entrant, number, points in rows]
