"""A bot's move: thought out with no lock held, and played only if the table has not moved meanwhile."""

import secrets
from collections.abc import Callable
from datetime import datetime

from rules_engine import Move, apply, choose_move, view
from tables import moves, schedule
from tables.changes import changing, reading
from tables.live import LiveTable
from tables.models import Mover

# A seat taken over is never played better than this, so that leaving is no way to win.
STAND_IN_LEVEL = "medium"
# The most moves in one transaction, at a table that is being played out.
BURST = 40


def move_for_bot(table_id: str, clock: Callable[[], datetime]) -> None:
    with reading(table_id, clock()) as seen:
        pass
    seat = seen.to_move
    if seat is None or seat.is_self_played:
        return
    plan = _think(seen, BURST if schedule.is_abandoned(seen) else 1)
    with changing(table_id, clock()) as live:
        if live.table.game_version != seen.table.game_version or live.table.paused_at is not None:
            return
        for move in plan:
            seat = live.to_move
            if seat is None or seat.is_self_played:
                break
            moves.play(live, move, Mover.BOT)


def _think(live: LiveTable, most: int) -> list[Move]:
    levels = {seat.number: live.table.bot_level if seat.is_bot else STAND_IN_LEVEL for seat in live.seats}
    state = live.state
    plan: list[Move] = []
    while state.turn is not None and len(plan) < most:
        plan.append(choose_move(view(state, state.turn), levels[state.turn], secrets.randbits(32)))
        state = apply(state, plan[-1]).state
    return plan
