"""What each outcome of an open hand is worth to the bot's side, in this match as it stands.

An outcome's worth is the chance to win the match after it: a lead counts for more, the fewer hands are left.
One network has already valued a turn by the points of the hand, in the game that it learnt. So worths are put
on that scale, by their slope against the points, and an outcome's *extra* is what the points do not say of
it. Early in a long match the extras are small. They are large on the last hand, and where a partner finishes.

Seats are counted from the bot's, as in `outcomes`.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from math import exp, sqrt
from operator import mul

from ...game import Game
from ...moves import SEATS
from ...rules import Rules
from .outcomes import Openings, Points, scenes_by_outcome
from .weights import fitted_for

# A hand's usual swing is worth this chance for its own sake, so that a lost or won match is still played out.
LEAST_WORTH = 0.01
# How unsure the points left on a rack are.
RACK_SPREAD = 12
# The scale at which logistic odds come nearest to those of normal scores with a spread of 1.
_LOGISTIC = 0.8
# A penalty or a bonus is priced by what so many points would do.
_TRIAL = 100


def dot(some: Sequence[float], others: Sequence[float]) -> float:
    return float(sum(map(mul, some, others)))


def with_points(game: Game, totals: Points, seat: int, points: int) -> Points:
    side = game.side_of(seat)
    return tuple([total + points * (other in side) for other, total in enumerate(totals)])


def _by_side(game: Game, points: Points) -> Points:
    """As totals are kept: under each seat, the points of its side."""
    return tuple([sum([points[each] for each in game.side_of(seat)]) for seat in SEATS])


def lead(game: Game, totals: Points) -> float:
    """The other sides' mean total, less the bot's."""
    own, *others = totals[: len(game.sides)]
    return sum(others) / len(others) - own


def _means(rules: Rules, opened: Openings, measure: Callable[[Points], float]) -> list[float]:
    """For each outcome, the mean of some measure of the sides' points."""
    game = rules.game
    return [
        sum(chance * measure(_by_side(game, points)) for points, chance in scenes.items())
        for scenes in scenes_by_outcome(rules, opened)
    ]


@lru_cache(512)
def _leads(rules: Rules, opened: Openings) -> list[float]:
    return _means(rules, opened, partial(lead, rules.game))


@lru_cache(64)
def _usual_hand(rules: Rules) -> tuple[int, float]:
    """The mean and the spread of a side's points."""
    game, shut = rules.game, (None,) * len(SEATS)
    shares, sides = fitted_for(game).shares, len(game.sides)
    mean = dot(shares, _means(rules, shut, sum)) / len(SEATS)
    square = dot(shares, _means(rules, shut, lambda points: lead(game, points) ** 2))
    return round(mean), sqrt(square * (sides - 1) / sides)


class Prospects:
    def __init__(self, rules: Rules, hand: int, totals: Points, opened: Openings) -> None:
        self.rules, self.game, self.hand, self.totals, self.opened = rules, rules.game, hand, totals, opened
        self.fitted, (self.growth, self.spread) = fitted_for(self.game), _usual_hand(rules)

    def _hands_left(self, totals: Points) -> int:
        def is_decided(hands: int) -> bool:
            return self.game.is_decided(self.rules, tuple([total + hands * self.growth for total in totals]))

        return bisect_left(range(self.rules["hands"] - self.hand - 1), True, key=is_decided)

    def _chance(self, points: Points) -> float:
        totals = tuple(map(sum, zip(self.totals, points, strict=True)))
        scale = _LOGISTIC * sqrt(self._hands_left(totals) * self.spread**2 + RACK_SPREAD**2)
        least = min(totals)
        odds = [exp((least - total) / scale) for total in totals[: len(self.game.sides)]]
        return odds[0] / sum(odds)

    def _worth(self, chance: float, gained: float) -> float:
        return chance + LEAST_WORTH * (lead(self.game, self.totals) + gained) / self.spread

    def ending_with(self, points: Points) -> tuple[float, float]:
        """The worth of these scores for the four seats, and the chance to win the match after them."""
        points = _by_side(self.game, points)
        chance = self._chance(points)
        return self._worth(chance, lead(self.game, points)), chance

    @cached_property
    def _worths(self) -> list[float]:
        chances = _means(self.rules, self.opened, self._chance)
        return list(map(self._worth, chances, _leads(self.rules, self.opened)))

    @cached_property
    def _slope(self) -> float:
        """The worth of a point."""
        shares, leads = self.fitted.shares, _leads(self.rules, self.opened)
        mean = dot(shares, leads) / sum(shares)
        weights = [share * (each - mean) for share, each in zip(shares, leads, strict=True)]
        return max(dot(weights, self._worths) / dot(weights, leads), LEAST_WORTH / self.spread)

    @cached_property
    def extras(self) -> list[float]:
        """In points, for each outcome."""
        as_learnt = _leads(Rules(self.fitted.preset), self.opened)
        return [worth / self._slope - each for worth, each in zip(self._worths, as_learnt, strict=True)]

    def price(self, seat: int, points: float) -> float:
        """On the same scale, what the bot gains if a seat scores these points besides."""
        if not points:
            return 0.0
        trial = _TRIAL if points > 0 else -_TRIAL
        tried = prospects(
            self.rules, self.hand, with_points(self.game, self.totals, seat, trial), self.opened
        )
        gain = dot(self.fitted.shares, tried._worths) - dot(self.fitted.shares, self._worths)
        return gain / self._slope * points / trial


prospects = lru_cache(256)(Prospects)
