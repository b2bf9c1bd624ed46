"""Public matches in which bots make the members' moves, through the same code as any other match."""

import secrets
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from accounts.models import User
from rules_engine import Rules, choose_move, view
from tables.lobby import matchmaking
from tables.models import Mover
from tables.play import dealing, moves
from tables.play.changes import changing
from tables.running import arriving, deals
from tables.seats import seating, starting
from tables.store.live import LiveTable

TIME_A_MOVE = timedelta(seconds=3)


def start(players: Sequence[User], rules: Rules, tier: str, now: datetime) -> str:
    """Seat the players, take their stakes, give the other seats to bots and deal. Returns the table's id."""
    first, *others = players
    table = matchmaking.play_now(first, rules.preset, tier, now)
    for player in others:
        seating.sit_at_public_table(player, table.pk, now)
    with changing(table.pk, now) as live:
        live.table.rules = rules.to_dict()
        _deal(live, starting.countdown_ended)
    return table.pk


def play_evening(
    players: Sequence[User], preset: str, tier: str, hands: int, now: datetime, by: datetime
) -> None:
    """Some hands at one running table, all over by `by`."""
    for _hand in range(hands):
        table, *_same = [arriving.play(player, preset, tier, now) for player in players]
        with changing(table.pk, now) as live:
            _deal(live, deals.call)
        now = play_out(table.pk, now, by)


def _deal(live: LiveTable, deal: Callable[[LiveTable], None]) -> None:
    for seat in live.people:
        seat.salt, seat.connected, seat.absent_since = secrets.token_hex(16), True, None
    deal(live)
    for seat in live.people:
        seat.connected = False


def advance(live: LiveTable) -> None:
    """Make the next move, or deal the next hand."""
    seat = live.to_move
    if seat is None:
        dealing.deal(live)
    else:
        move = choose_move(view(live.state, seat.number), "medium", secrets.randbits(32))
        moves.play(live, move, Mover.BOT if seat.is_bot else Mover.PLAYER)


def play_out(table_id: str, now: datetime, by: datetime) -> datetime:
    """Play to the end at a person's pace, but finish no later than `by`. Returns when that was."""
    with changing(table_id, now) as live:
        while live.table.is_live:
            live.now = min(live.now + TIME_A_MOVE, by)
            advance(live)
    return live.now
