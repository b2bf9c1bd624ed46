"""Yesterday's deals and today's, tried by bots in the members' names through the same code as any try."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import cycle, product

from accounts.models import User
from economy.ledger import site_day
from rules_engine import choose_move, view
from rules_engine.solo import PLAYER
from tables.daily import deals, hands, tries
from tables.models.daily import DailyDeal

PLAYERS = 8


def fill(members: Sequence[User], now: datetime) -> None:
    """The first of the members has today's 101 still to play."""
    for when, preset in product((now - timedelta(days=1), now), hands.PRESETS):
        deal = deals.make(site_day(when), preset)
        players = members[(when, preset) == (now, "101") : PLAYERS]
        for member, level in zip(players, cycle(("medium", "easy", "easy"))):
            play(member, deal, level, when)


def play(member: User, deal: DailyDeal, level: str, now: datetime) -> None:
    attempt, table = tries.begin(member, deal, now), hands.table_after(deal)
    table.last_id = secrets.token_hex(8)
    while table.state.turn is not None:
        table.play(choose_move(view(table.state, PLAYER), level, secrets.randbits(32)))
        hands.let_bots_answer(deal, table)
    tries.store(attempt, table, now)
