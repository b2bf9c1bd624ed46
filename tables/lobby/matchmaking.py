"""Play now: the best waiting table for a player, or a new one."""

from datetime import datetime
from statistics import fmean

from accounts.models import User
from economy.models import Tier
from rules_engine import Rules
from tables import kinds
from tables.careers.ratings import rating_of
from tables.models import Table
from tables.models.seat import SEATS
from tables.refusals import Refused
from tables.seats import eligibility, seating
from tables.store import locks
from tables.store.selectors import joinable_tables

CANDIDATES = 50


def play_now(user: User, preset: str, tier_slug: str, now: datetime, *, stake: int | None = None) -> Table:
    """Seat a player at a public table. `stake`, if given, is the one that they were shown and agreed to."""
    rules = Rules.from_dict({"preset": preset})
    with seating.finding_a_seat(user, now):
        tier = eligibility.chosen_tier(user, tier_slug, stake, kinds.PUBLIC, now)
        # Players who ask at once must meet at one table, and not each open their own.
        locks.lock(f"queue:{preset}:{tier_slug}")
        seating.check_is_free(user, now)
        people_only = tier is not None and eligibility.must_play_people(user, now)
        for table in _candidates(user, rules, tier, people_only):
            try:
                return seating.sit_at_public_table(user, table.pk, now)
            except seating.AlreadySeated:
                raise
            except Refused:
                # It filled or began meanwhile. A cause that lies with the player will show again below.
                continue
        table = seating.open_table(kinds.PUBLIC, rules, now, **_terms(tier, people_only))
        return seating.sit_at_public_table(user, table.pk, now)


def _candidates(user: User, rules: Rules, tier: Tier | None, people_only: bool) -> list[Table]:
    """The tables that would do, nearest in rating first, and then the longest waiting."""
    same_game = joinable_tables(user).filter(
        preset=rules.preset, tier=tier.slug if tier else "", stake=tier.stake if tier else 0
    )
    tables = [table for table in same_game[:CANDIDATES] if _suits(table, people_only)]
    rating = rating_of(user.pk, rules.game.family)
    return sorted(tables, key=lambda table: abs(rating - fmean(seat.rating for seat in table.seats.all())))


def _suits(table: Table, people_only: bool) -> bool:
    seated = len(table.seats.all())
    if not 0 < seated < SEATS:
        return False
    if people_only:
        return table.least_people == SEATS
    # Nobody is made to wait for people because of somebody else's winnings.
    return table.least_people < SEATS or seated == SEATS - 1


def _terms(tier: Tier | None, people_only: bool) -> dict[str, object]:
    if tier is None:
        return {}
    return {
        "tier": tier.slug,
        "stake": tier.stake,
        "bot_level": tier.bot_level,
        "least_people": SEATS if people_only else tier.min_members,
    }
