"""Last week's matches and this week's, and the rollover between them."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from accounts.models import User
from config.ops.demo import matches
from economy.models import Tier
from leagues import rollover, weeks
from leagues.calendar import WEEK, monday_of, start_of
from rules_engine import Rules
from tables.store import outbox


@dataclass(frozen=True, slots=True)
class Round:
    """Some tables of one game. Matches are short, so that all of them are played within the minute."""

    preset: str
    tables: int
    tier: str = ""
    hands: int = 1
    people: int = 4
    # Each table is then an evening of so many hands.
    is_running: bool = False


LAST_WEEK = (
    Round("classic", 4),
    Round("classic", 4, Tier.Slug.ROOKIE),
    Round("canak", 4, Tier.Slug.AMATEUR),
    Round("101", 2, Tier.Slug.ROOKIE),
    Round("51", 1, people=3),
)
THIS_WEEK = (
    Round("classic", 4, Tier.Slug.ROOKIE),
    Round("classic", 4),
    Round("101-rounds", 2, Tier.Slug.ROOKIE, people=3),
    Round("51", 1),
    Round("101-teams", 1),
    Round("classic", 1, Tier.Slug.ROOKIE, hands=3, people=2),
    # It is free, since for a stake friends would be kept apart.
    Round("101", 1, hands=4, people=3, is_running=True),
)
# The ledger lists entries as they were written, and the tournament is written last.
LEFT_FOR_THE_TOURNAMENT = timedelta(hours=3)
MATCHES = sum(each.tables for each in LAST_WEEK + THIS_WEEK)


def play(members: Sequence[User], now: datetime, on_match: Callable[[], object]) -> None:
    """The first of the members plays in every round."""
    monday = monday_of(now)
    last_start, this_start = start_of(monday - WEEK), start_of(monday)
    _play_week(LAST_WEEK, members, last_start, this_start - weeks.GRACE, on_match)
    rollover.roll_over(this_start + weeks.GRACE)
    until = now - min(LEFT_FOR_THE_TOURNAMENT, (now - this_start) / 2)
    _play_week(THIS_WEEK, members, this_start, until, on_match)
    rollover.roll_over(max(now, this_start + weeks.GRACE))


def _play_week(
    rounds: Sequence[Round],
    members: Sequence[User],
    start: datetime,
    end: datetime,
    on_match: Callable[[], object],
) -> None:
    tables = [(each, players) for each in rounds for players in _draw_tables(each, members)]
    slot = (end - start) / (len(tables) + 1)
    for number, (each, players) in enumerate(tables, 1):
        began = start + number * slot
        ends_by = min(began + slot, end)
        if each.is_running:
            matches.play_evening(players, each.preset, each.tier, each.hands, began, ends_by)
        else:
            rules = Rules.from_dict({"preset": each.preset, "hands": each.hands})
            matches.play_out(matches.start(players, rules, each.tier, began), began, ends_by)
        outbox.deliver(ends_by)
        on_match()


def _draw_tables(each: Round, members: Sequence[User]) -> list[list[User]]:
    first, *others = members
    playing = [first, *random.sample(others, each.tables * each.people - 1)]
    return [playing[number :: each.tables] for number in range(each.tables)]
