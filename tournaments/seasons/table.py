"""A season's table, worked out from the final ranks of its events. No total is ever stored.

It is kept while those events keep their versions, which a correction, a ban and a deletion all raise.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from django.db.models import Q

from accounts.models import User
from tournaments.models import Entry, Participant, Season, Stage, Tournament, WalkIn
from tournaments.models.entries import public_name
from tournaments.rules import season as rules
from tournaments.rules.season import Placing, Player, Tally


@dataclass(frozen=True, slots=True)
class SeasonTable:
    # Those that count, the earliest first.
    events: list[int]
    tallies: list[Tally]
    # By key, as last typed.
    walk_ins: dict[str, str]

    @property
    def leaders(self) -> list[Tally]:
        return list(takewhile(lambda tally: tally.rank == 1, self.tallies))

    def tally_of(self, player: Player) -> Tally | None:
        return next((tally for tally in self.tallies if tally.player == player), None)


class Line(NamedTuple):
    tally: Tally
    name: str
    # For a face. A walk-in and a banned member have none.
    member: User | None


class _Terms(NamedTuple):
    """All that a table depends on."""

    points: tuple[int, ...]
    later_points: int
    best: int | None
    # None while the season runs.
    gone: frozenset[int] | None
    # Each one's id, seed and version.
    events: tuple[tuple[int, str, int], ...]


def table_of(season: Season) -> SeasonTable:
    return tables_of([season])[0]


def tables_of(seasons: Sequence[Season]) -> list[SeasonTable]:
    """In as few queries for many seasons as for one."""
    finished = Tournament.objects.filter(season__in=seasons, stage=Stage.FINISHED).order_by("starts_at", "pk")
    events = defaultdict(list)
    for season_id, pk, seed, version in finished.values_list("season", "pk", "seed", "version"):
        events[season_id].append((pk, seed, version))
    return _worked_out(
        tuple(
            _Terms(
                tuple(each.points),
                each.later_points,
                each.best,
                frozenset(each.gone) if each.ended_at else None,
                tuple(events[each.pk]),
            )
            for each in seasons
        )
    )


def lines_of(rows: Sequence[tuple[SeasonTable, Tally]], *, named: bool) -> list[Line]:
    """Members' names are read afresh. Walk-ins are shown by their initials, unless it is `named`."""
    members = User.objects.in_bulk([tally.player for _table, tally in rows if isinstance(tally.player, int)])

    def line(table: SeasonTable, tally: Tally) -> Line:
        if isinstance(tally.player, str):
            return Line(tally, WalkIn(name=table.walk_ins[tally.player]).shown(named), None)
        member = members[tally.player]
        return Line(tally, public_name(member), None if member.is_banned else member)

    return [line(table, tally) for table, tally in rows]


def gone_from(events: Sequence[int]) -> set[int]:
    """Those who played in these events, and are now banned or deleted."""
    online = Participant.objects.filter(
        Q(user__is_banned=True) | Q(user__is_deleted=True), tournament__in=events
    )
    linked = WalkIn.objects.filter(
        Q(member__is_banned=True) | Q(member__is_deleted=True), tournament__in=events
    )
    return set(
        online.order_by().values_list("user", flat=True).union(linked.order_by().values_list("member"))
    )


@lru_cache(maxsize=64)
def _worked_out(seasons: tuple[_Terms, ...]) -> list[SeasonTable]:
    ids = [pk for terms in seasons for pk, _seed, _version in terms.events]
    ranked = Entry.objects.filter(tournament__in=ids, rank__isnull=False).order_by()
    online = ranked.filter(participants__isnull=False).values_list(
        "tournament", "pk", "rank", "participants__user", "participants__user__name_key"
    )
    real = ranked.filter(walk_ins__isnull=False).values_list(
        "tournament", "pk", "rank", "walk_ins__member", "walk_ins__key", "walk_ins__name"
    )
    rows = defaultdict(list)
    for row in [*((*each, "") for each in online), *real]:
        rows[row[0]].append(row)
    gone_now, tables = gone_from(ids), []
    for terms in seasons:
        events = [pk for pk, _seed, _version in terms.events]
        own = [row for event in events for row in rows[event]]
        sharers = Counter({entry: (event, rank) for event, entry, rank, *_who in own}.values())
        gone = gone_now if terms.gone is None else terms.gone
        placings = [
            Placing(member or key, event, rank, sharers[event, rank])
            # By name, which is how players who are level are listed.
            for event, _entry, rank, member, key, _name in sorted(own, key=lambda row: row[4])
            if rank is not None and member not in gone
        ]
        tallies = rules.table(placings, terms.points, terms.later_points, terms.best)
        names = {key: name for *_result, member, key, name in own if member is None}
        tables.append(SeasonTable(events, tallies, names))
    return tables
