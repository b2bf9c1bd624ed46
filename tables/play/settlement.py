"""How a table ends: with a result and a payout, or with none and the stakes returned."""

from datetime import datetime

from tables.careers.awards import award_match, nobody_won
from tables.models import Status
from tables.play import stakes
from tables.play.changes import changing
from tables.store import outbox
from tables.store.live import LiveTable


def finish_match(live: LiveTable) -> None:
    """Record the result, pay the winners and award the points, in the transaction of the last move."""
    state = live.state
    if state.places is None or state.winners is None:
        raise ValueError(f"The match at table {live.table.pk} is not over.")
    _end(live, Status.FINISHED)
    for seat in live.seats:
        seat.total = state.totals[seat.number]
        seat.place = state.places[seat.number]
    if nobody_won(live.seats):
        stakes.undo_tie(live)
    else:
        stakes.pay_winners(live, [seat for seat in live.seats if seat.number in state.winners])
    award_match(live.table, live.seats, live.now)


def close(live: LiveTable) -> None:
    """End a table with no result. Every stake goes back whole."""
    _end(live, Status.CLOSED)
    stakes.give_all_back(live)


def void(table_id: str, now: datetime) -> bool:
    """Close a live table on the word of staff, or for a fault of the site. False if it had ended."""
    with changing(table_id, now) as live:
        if not live.table.is_live:
            return False
        close(live)
        return True


def _end(live: LiveTable, status: Status) -> None:
    live.table.status = status
    live.table.ended_at = live.now
    live.table.paused_at = live.table.gathering = None
    live.clear_clock()
    if live.table.started_at is not None or live.table.policy.is_arranged:
        outbox.post(live.table, live.now)
    for seat in live.seats:
        seat.engaged = False
