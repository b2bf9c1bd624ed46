"""Choosing each day's deals. The worker does it ahead; a page does it for a deal that is due and missing."""

import secrets
from datetime import date, datetime, timedelta
from itertools import product

from economy.ledger import site_day
from rules_engine import State, choose_move, view
from rules_engine.solo import PLAYER, SoloTable
from tables.daily import hands
from tables.models.daily import DailyDeal
from tables.models.table import new_secret

DAY = timedelta(days=1)
# In days from today, the most urgent first. Days on which the site was down are left without a deal.
KEPT_READY = (0, -1, 1, 2)


def deal_of(day: date, preset: str, now: datetime) -> DailyDeal | None:
    """None for a day to come, and for one long past that had no deal. Call it outside any transaction."""
    today = site_day(now)
    if day > today or preset not in hands.PRESETS:
        return None
    found = DailyDeal.objects.filter(day=day, preset=preset).first()
    return found or (make(day, preset) if day >= today - DAY else None)


def make_next(now: datetime) -> None:
    """One missing deal at a time, since each keeps a worker for up to some seconds."""
    if due := missing(now):
        make(*due[0])


def missing(now: datetime) -> list[tuple[date, str]]:
    days = [site_day(now) + ahead * DAY for ahead in KEPT_READY]
    made = set(DailyDeal.objects.filter(day__in=days).values_list("day", "preset"))
    return [each for each in product(days, hands.PRESETS) if each not in made]


def make(day: date, preset: str) -> DailyDeal:
    """Of all who try at once, the first to store a deal decides, and everybody gets that one."""
    DailyDeal.objects.bulk_create([choose(day, preset)], ignore_conflicts=True)
    return DailyDeal.objects.get(day=day, preset=preset)


def choose(day: date, preset: str) -> DailyDeal:
    """Shuffle until Easy and Medium end differently from the player's seat, and Hard opens or finishes."""
    while True:
        deal = DailyDeal(day=day, preset=preset, secret=new_secret(), bot_seed=secrets.randbits(32))
        # These two are far quicker than Hard, so they are asked first.
        easy, medium = (hands.score_of(played_by(level, deal).state) for level in ("easy", "medium"))
        if easy != medium and _gets_somewhere((hard := played_by("hard", deal)).state):
            deal.par, [deal.hard_moves] = hands.score_of(hard.state), hard.moves
            return deal


def played_by(level: str, deal: DailyDeal) -> SoloTable:
    table = hands.table_after(deal)
    while table.state.turn is not None:
        # Hard has the seed of a hint, so that a player who follows its line is never told otherwise.
        seed = 0 if level == "hard" else deal.bot_seed + table.version
        table.play(choose_move(view(table.state, PLAYER), level, seed))
        hands.let_bots_answer(deal, table)
    return table


def _gets_somewhere(end: State) -> bool:
    return end.hand.opened[PLAYER] is not None or (end.result is not None and end.result.finisher == PLAYER)
