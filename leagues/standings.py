"""A group in order. The live page and the rollover use this one rule."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from leagues.divisions import Division, Prize, Zones
from leagues.models import Membership


@dataclass(frozen=True, slots=True)
class Standing:
    membership: Membership
    rank: int
    division: Division
    next_division: Division
    prize: Prize
    has_left: bool
    sp_short: int = 0

    @property
    def goes_up(self) -> bool:
        return self.next_division > self.division

    @property
    def goes_down(self) -> bool:
        return self.next_division < self.division


def rank_group(
    memberships: Collection[Membership], division: Division, gone: Collection[int]
) -> list[Standing]:
    """Members who are level on every count share the better rank, and all that it brings.

    Whoever has gone takes the last place, so that their going can push nobody else into a zone.
    """
    zones = Zones(division, len(memberships))
    standings: list[Standing] = []
    staying = sorted((each for each in memberships if each.user_id not in gone), key=_merit)
    for position, each in enumerate(staying, 1):
        is_level = bool(standings) and _merit(standings[-1].membership) == _merit(each)
        rank = standings[-1].rank if is_level else position
        fate = zones.next_division(rank, each.sp), zones.prize(rank, each.sp)
        standings.append(
            Standing(each, rank, division, *fate, has_left=False, sp_short=zones.sp_short(rank, each.sp))
        )
    last = zones.size, division, zones.next_division(zones.size, 0), Prize()
    return standings + [Standing(each, *last, has_left=True) for each in memberships if each.user_id in gone]


def as_settled(memberships: Iterable[Membership], division: Division) -> list[Standing]:
    """What the rollover decided, whatever the prizes have become since."""
    standings = [settled_standing(each, division) for each in memberships]
    return sorted(standings, key=lambda standing: (standing.rank, standing.has_left))


def settled_standing(membership: Membership, division: Division) -> Standing:
    if membership.rank is None or membership.next_division is None:
        raise ValueError(f"Group {membership.group_id} has not been settled.")
    prize = Prize(membership.chips, membership.vip_days, membership.title)
    after = Division(membership.next_division)
    return Standing(membership, membership.rank, division, after, prize, membership.has_left)


def _merit(membership: Membership) -> tuple[int, float, float, float]:
    """The published order: more SP, fewer matches, more wins, and then the score reached sooner."""
    reached = membership.reached_at.timestamp() if membership.reached_at else 0
    return -membership.sp, membership.matches, -membership.wins, reached
