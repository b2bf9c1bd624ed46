"""Reading a pool, the running tables of one game and stake, as `policy` wants it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, Exists, Min, OuterRef, QuerySet

from accounts.plumbing.compiled import compiled
from rules_engine import PRESETS, load_state
from tables import kinds
from tables.models import Control, Seat, Status, Table
from tables.models.seat import SEATS, Patience
from tables.play.gathering import Gathering, next_number
from tables.running import estimate
from tables.running.policy import Hand, Party
from tables.store import rows, sql
from tables.store.live import LiveTable
from tables.timing import timing

TILES = 106
# Of the hands with a seat to spare, only the oldest are worth waiting for.
MOST_HANDS = 12
# With this many hands in play at a stake, a newcomer has others to meet than another newcomer.
GUARDED_FROM = 8
# How long a player may be away, as between two pages, before nobody is brought to their table.
GRACE = timedelta(seconds=10)

_WAITING = "status = 'waiting' AND kind = %s"
_BLOCKS = """
    SELECT blocked_id, 'blocked' FROM accounts_block WHERE blocker_id = %s
    UNION ALL SELECT blocker_id, 'apart' FROM accounts_block WHERE blocked_id = %s"""
_FLAGS_AND_FRIENDS = """
    UNION ALL SELECT taker_id, 'apart' FROM tables_flag WHERE giver_id = %s AND status <> 'dismissed'
    UNION ALL SELECT giver_id, 'apart' FROM tables_flag WHERE taker_id = %s AND status <> 'dismissed'
    UNION ALL SELECT sender_id, 'friend' FROM accounts_friendship
    WHERE recipient_id = %s AND accepted_at IS NOT NULL
    UNION ALL SELECT recipient_id, 'friend' FROM accounts_friendship
    WHERE sender_id = %s AND accepted_at IS NOT NULL"""


class Pool(NamedTuple):
    preset: str
    tier: str
    stake: int

    @classmethod
    def of(cls, table: Table) -> "Pool":
        return cls(table.preset, table.tier, table.stake)


def waiting(now: datetime) -> dict[Pool, list[LiveTable]]:
    """Every waiting table, read with no lock, the oldest first."""
    kind = kinds.RUNNING.name
    tables = {each.pk: LiveTable(each, [], now) for each in rows.where(Table, _WAITING, kind)}
    at_those = f"table_id IN (SELECT id FROM tables_table WHERE {_WAITING})"
    for seat in rows.where(Seat, at_those, kind) if tables else ():
        if seat.table_id in tables and not seat.is_bot:
            tables[seat.table_id].seats.append(seat)
    pools = defaultdict(list)
    for live in sorted(tables.values(), key=lambda live: live.table.created_at):
        if live.seats:
            pools[Pool.of(live.table)].append(live)
    return pools


def with_avoided(party: Party, pool: Pool) -> Party:
    ties = (tie for user in party.seats for tie in ties_of(user, pool)) if party.free else ()
    return replace(party, avoided=frozenset(other for other, _how in ties))


def party_at(live: LiveTable) -> Party:
    table, gathering = live.table, Gathering.of(live.table)
    seated = {seat.user_id: seat.number for seat in live.people if seat.user_id}
    wishes = {seat.patience for seat in live.people}
    is_hurried = Patience.DEAL_NOW in wishes
    # Deal now gives up on a partner who has not come, but leaves nobody of a company behind.
    awaited = {} if is_hurried and not gathering.previous else gathering.awaited(live.now)
    has_partners = any(seat.partner in seated for seat in live.people)
    first = live.people[0]
    is_following = len(seated) == 1 and first.patience == Patience.WAIT_ON and not gathering.previous
    follows = first.joined if is_following else None
    return Party(
        id=table.pk,
        seats=awaited | seated,
        needs=needs_of(table, live.people),
        has_partners=has_partners,
        is_new=bool(seated.keys() - {each.user for each in gathering.kept}),
        since=min(table.created_at, *(seat.waiting_since or live.now for seat in live.people)),
        kept_until=gathering.kept_until if awaited else None,
        patience=Patience.DEAL_NOW
        if is_hurried
        else Patience.WAIT_ON
        if wishes == {Patience.WAIT_ON}
        else "",
        is_private=follows is not None or (bool(awaited) and not gathering.previous),
        follows=follows,
        previous=gathering.previous,
        watch=gathering.watch if gathering.reason == "hand" else None,
    )


def needs_of(table: Table, people: Collection[Seat]) -> int:
    """Where a table needs two members, partners need one against them."""
    users = {seat.user_id for seat in people}
    against = table.least_people > 1 and any(seat.partner in users for seat in people)
    return min(SEATS, max(table.least_people + against, *(seat.least_people for seat in people)))


def is_attended(live: LiveTable) -> bool:
    return any(seat.absent_since is None or live.now < seat.absent_since + GRACE for seat in live.people)


def ties_of(user_id: int, pool: Pool) -> list[tuple[int, str]]:
    """Those to whom a user is never brought, and why. For a stake that includes friends."""
    query = _BLOCKS + _FLAGS_AND_FRIENDS * bool(pool.stake)
    return sql.run(query, *[user_id] * query.count("%s"))


def is_guarded(pool: Pool) -> bool:
    return bool(pool.stake) and len(_some_in_play(*pool)) >= GUARDED_FROM


def hands(pool: Pool, followed: Iterable[int], now: datetime) -> list[Hand]:
    """The hands whose people have room for more, and those of the friends who are followed."""
    lately = now - timing().regroup
    found = _with_room(*pool, lately) + [row for user in followed for row in _around(user, *pool, lately)]
    people: dict[str, dict[int, int]] = defaultdict(dict)
    for table_id, user_id, number, *_table in found:
        people[table_id][user_id] = next_number(number)
    tables = {row[0]: row[3:] for row in found}
    return [Hand(id=pk, seats=people[pk], ends_at=_end(pool, *tables[pk], now=now)) for pk in tables]


def between_hands(ended_after: datetime) -> QuerySet[Table]:
    """Hands that have ended, and whose people are still reading the scores."""
    later = Table.objects.filter(company=OuterRef("company"), round__gt=OuterRef("round"))
    ended = Table.objects.filter(kind=kinds.RUNNING.name, ended_at__gt=ended_after, started_at__isnull=False)
    return ended.filter(~Exists(later))


def _end(
    pool: Pool, started_at: datetime, ended_at: datetime | None, state: Any, *, now: datetime
) -> datetime:
    if ended_at is not None:
        return ended_at
    dealt = TILES - SEATS * PRESETS[pool.preset].rack_size - 2
    return now + estimate.time_left(now - started_at, dealt, len(load_state(state).hand.stock))


def _in_play() -> QuerySet[Table]:
    return Table.objects.filter(kind=kinds.RUNNING.name, status=Status.PLAYING)


def _staying(preset: str, tier: str, stake: int, ended_after: datetime) -> QuerySet[Seat]:
    tables = (
        each.filter(preset=preset, tier=tier, stake=stake).values("pk")
        for each in (_in_play(), between_hands(ended_after))
    )
    either = next(tables).union(*tables, all=True)
    return Seat.objects.filter(table__in=either, control=Control.PLAYER, leaving=False)


@compiled
def _with_room(preset: str, tier: str, stake: int, ended_after: datetime) -> QuerySet[Seat, Any]:
    staying = _staying(preset, tier, stake, ended_after)
    short = staying.values("table").annotate(people=Count("pk"), began=Min("table__started_at"))
    oldest = short.filter(people__lt=SEATS).order_by("began").values("table")[:MOST_HANDS]
    return _people_at(oldest)


@compiled
def _around(user_id: int, preset: str, tier: str, stake: int, ended_after: datetime) -> QuerySet[Seat, Any]:
    return _people_at(_staying(preset, tier, stake, ended_after).filter(user=user_id).values("table"))


def _people_at(tables: QuerySet[Seat, Any]) -> QuerySet[Seat, Any]:
    seats = Seat.objects.filter(table__in=tables, control=Control.PLAYER, leaving=False, user__isnull=False)
    return seats.values_list(
        "table", "user", "number", "table__started_at", "table__ended_at", "table__state"
    )


@compiled
def _some_in_play(preset: str, tier: str, stake: int) -> QuerySet[Table, str]:
    return (
        _in_play().filter(preset=preset, tier=tier, stake=stake).values_list("pk", flat=True)[:GUARDED_FROM]
    )
