"""Tables that an event runs: it names the players, and may cap the time or pause the play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from accounts.models import User
from rules_engine import PRESETS, Phase, Rules, end_with_this_hand
from tables import kinds
from tables.careers.ratings import FIRST_RATING
from tables.models import Clock, Layout, Seat, Status, Table
from tables.models.careers import Career
from tables.play import clocks, dealing, schedule, settlement
from tables.play.changes import changing
from tables.play.damage import despite_damage
from tables.seats import bot_names, occupants, starting
from tables.store.live import LiveTable
from tables.timing import timing


@dataclass(frozen=True, slots=True)
class Event:
    name: str
    url: str
    club_id: int | None = None


def open_tables(
    event: Event,
    rules: Rules,
    seatings: Sequence[Sequence[User | None]],
    now: datetime,
    *,
    cap_at: datetime | None = None,
    turn_seconds: int | None = None,
) -> list[Table]:
    """A table for each four players, in the order given, with a bot for each None. Call it in a transaction.

    The first deal comes when all have arrived, or after `gather`. It raises `IntegrityError` if one of them
    is at another live table, so the event must have kept them free.
    """
    # A round may have hundreds of tables. They have no stake and nobody sees them yet, so they go in whole.
    people = [player.pk for players in seatings for player in players if player is not None]
    careers = Career.objects.filter(user__in=people, family=PRESETS[rules.preset].family)
    ratings = dict(careers.values_list("user_id", "rating"))
    terms = {
        "kind": kinds.TOURNAMENT.name,
        "preset": rules.preset,
        "event_name": event.name,
        "event_url": event.url,
        "club_id": event.club_id,
        "turn_seconds": turn_seconds,
    }
    opened = []
    for players in seatings:
        live = LiveTable(Table(**terms, rules=rules.to_dict(), cap_at=cap_at, created_at=now), [], now)
        for player in players:
            live.seats.append(_next_seat(live, player, ratings))
        live.set_clock(Clock.DEAL, timing().gather)
        live.table.due_at, live.table.version = schedule.next_due(live), live.next_version
        opened.append(live)
    tables = Table.objects.bulk_create(live.table for live in opened)
    seats = Seat.objects.bulk_create(seat for live in opened for seat in live.seats)
    Layout.objects.bulk_create(Layout(seat=seat) for seat in seats if not seat.is_bot)
    return tables


def _next_seat(live: LiveTable, player: User | None, ratings: Mapping[int, float]) -> Seat:
    if player is None:
        return bot_names.new_bot(live.table, len(live.seats), live.seats)
    seat = Seat(table=live.table, number=len(live.seats), user=player)
    seat.engaged, seat.absent_since, seat.rating = True, live.now, ratings.get(player.pk, FIRST_RATING)
    occupants.dress(seat, player, live.now)
    return seat


def apply_cap(live: LiveTable) -> None:
    """Make the hand in play the last. The record's rules then say so."""
    live.table.cap_at = None
    # A move in flight was made on the same tiles, so it stays good.
    game_version = live.table.game_version
    live.state = end_with_this_hand(live.state)
    live.table.game_version = game_version
    live.table.rules = live.state.rules.to_dict()
    if live.state.phase == Phase.OVER:
        settlement.finish_match(live)


def pause(table_id: str, now: datetime) -> None:
    despite_damage(table_id, now, partial(_pause, table_id, now))


def _pause(table_id: str, now: datetime) -> None:
    with changing(table_id, now) as live:
        if live.table.is_live and live.table.paused_at is None:
            live.table.paused_at = now


def resume(table_id: str, now: datetime) -> None:
    """Go on after a pause, which is charged to no clock, no hold and no time cap."""
    despite_damage(table_id, now, partial(_resume, table_id, now))


def _resume(table_id: str, now: datetime) -> None:
    with changing(table_id, now) as live:
        table = live.table
        if table.paused_at is None:
            return
        gap = now - table.paused_at
        table.paused_at = None
        table.cap_at = table.cap_at and table.cap_at + gap
        table.clock_ends_at = table.clock_ends_at and table.clock_ends_at + gap
        for seat in live.people:
            seat.absent_since = seat.absent_since and min(seat.absent_since + gap, now)
        if table.status == Status.PLAYING and (to_move := live.to_move) is not None:
            clocks.restart_turn(live, to_move)
        # The last player may have come, or got ready, meanwhile.
        starting.review(live)
        dealing.deal_if_ready(live)
