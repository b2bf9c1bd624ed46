"""What each way of finishing a closed hand is worth, by the score, the bowl and the teams."""

from math import exp
from typing import NamedTuple

from ...house_rules import colour_doublings
from ...moves import SEATS
from ...views import View

# Every finish is worth a little for its own sake, so that a lost or won match is still played out.
LEAST_WORTH = 0.03


class Stakes(NamedTuple):
    """The worth of a finish over losing the hand, where a plain finish is worth 1."""

    with_okey: float
    pairs: float


def _winning_chance(view: View, seat: int, finisher: int, doublings: int = 0, bowl: int = 0) -> float:
    """A rough chance to win the match after a finish: a lead counts for more, the less there is to play."""
    points, side = view.rules["finish_points"], len(view.rules.game.sides)
    doublings += len(colour_doublings(view.rules, view.indicator))
    totals = [
        total + bowl if other == finisher % side else total - (points << doublings)
        for other, total in enumerate(view.totals[:side])
    ]
    hands_left = min(min(totals) / points, view.rules["hands"] - view.hand - 1)
    in_bowl = (view.bowl or 0) - bowl
    spread = points * (hands_left**0.5 + 0.5) + in_bowl / 2 if hands_left > 0 else points / 8
    odds = [exp((total - max(totals)) / spread) for total in totals]
    return odds[seat % side] / sum(odds)


def stakes(view: View, seat: int) -> Stakes:
    others = [other for other in SEATS if other != seat]
    losing = sum(_winning_chance(view, seat, other) for other in others) / len(others)
    plain, with_okey, pairs = (
        max(_winning_chance(view, seat, seat, doublings, bowl) - losing, 0.0) + LEAST_WORTH
        for doublings, bowl in ((0, 0), (1, view.bowl or 0), (1, 0))
    )
    return Stakes(with_okey / plain, pairs / plain)
