"""Dealing each hand, and the pause before the next."""

from datetime import datetime

from django.utils.translation import gettext as _

from rules_engine import begin_hand, deal_hand
from tables.models import Clock, Hand
from tables.play import clocks, schedule
from tables.play.changes import changing
from tables.refusals import Refused
from tables.store import rows
from tables.store.live import Caller, LiveTable
from tables.timing import timing


def deal(live: LiveTable) -> None:
    state = live.state
    salts = [seat.salt for seat in sorted(live.seats, key=lambda seat: seat.number)]
    dealt = deal_hand(state.rules, bytes.fromhex(live.table.secret), salts, state.next_hand)
    rows.insert(Hand(table=live.table, number=state.next_hand, deal=dealt.to_dict()))
    step = begin_hand(state, dealt)
    live.state = step.state
    live.events.extend(step.events)
    for seat in live.seats:
        seat.ready = False
    live.clear_clock()
    clocks.start_turn(live)


def pause_between_hands(live: LiveTable) -> None:
    """Leave the result on show. Against the computer it stays until the player is ready."""
    if live.table.policy.is_timed:
        live.set_clock(Clock.DEAL, timing().between_hands)
    deal_if_ready(live)


def deal_if_ready(live: LiveTable) -> None:
    if not live.is_between_hands or live.table.paused_at is not None:
        return
    playing = [seat for seat in live.seats if seat.is_self_played]
    if schedule.is_abandoned(live) or (playing and all(seat.ready for seat in playing)):
        deal(live)


def declare_ready(caller: Caller, now: datetime) -> None:
    with changing(caller.table_id, now) as live:
        seat = live.seat_for(caller)
        if not live.is_between_hands:
            raise Refused(_("There is no deal to wait for."))
        seat.ready = True
        deal_if_ready(live)
