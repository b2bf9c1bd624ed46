"""What a way to play the turn is worth: the points of the hand, then the match, then the house rules."""

from functools import cached_property
from math import exp
from operator import itemgetter
from typing import NamedTuple

from ...house_rules import BIG_PAIRS, big_opening
from ...moves import SEATS
from ...position import Position
from ...scoring import Scores
from ...state import Opening
from ...tiles import Tile
from ...views import View
from .charges import feeding_risk, scores_of, swapping_risk
from .features import table_features
from .network import Network, as_inputs
from .odds import Odds
from .outcomes import OUTCOMES, from_seat, kinds_of, points_of
from .plans import Plan
from .prospects import Prospects, dot, prospects, with_points
from .reading import Reading
from .weights import POINTS, fitted_for

# The outcomes are known less well than the points, so they overrule those only by this many or more.
DOUBT = 3
_OPENS = [outcome.has_opened for outcome in OUTCOMES]


class Option(NamedTuple):
    """With no discard, the option is to draw. `features` are those that follow the table's.

    `big_chance` is that of a rack which stays shut, to be worth a big opening soon.
    """

    plan: Plan
    discard: Tile | None
    features: list[float]
    penalty: int = 0
    big_chance: float = 0.0


class Appraisal:
    """`start` is the position from which the plans set out."""

    def __init__(self, view: View, start: Position) -> None:
        self.view, self.start, self.seat = view, start, start.seat

    @cached_property
    def odds(self) -> Odds:
        return Odds(Reading(self.view, self.seat))

    @cached_property
    def table(self) -> list[float]:
        return table_features(self.view, self.seat, self.odds)

    @cached_property
    def _lead(self) -> Network:
        return fitted_for(self.view.rules.game).lead.given(as_inputs(self.table))

    @cached_property
    def _outcomes(self) -> Network:
        return fitted_for(self.view.rules.game).outcomes.given(as_inputs(self.table))

    @cached_property
    def _prospects(self) -> Prospects:
        return self._prospects_after(())

    def _prospects_after(self, scores: Scores) -> Prospects:
        view, totals = self.view, self.view.totals
        for seat, line in (*view.due, *scores):
            totals = with_points(view.rules.game, totals, seat, line.points)
        return prospects(
            view.rules, view.hand, from_seat(self.seat, totals), kinds_of(self.seat, view.opened)
        )

    def lead(self, option: Option) -> float:
        """The others' mean score less the seat's own, from after this discard to the end of the hand."""
        return POINTS * self._lead(as_inputs(option.features))[0]

    def _outlook(self, option: Option) -> list[float]:
        """The chance of each outcome."""
        odds = list(map(exp, self._outcomes(as_inputs(option.features))))
        whole = sum(odds)
        return [each / whole for each in odds]

    def _worths(self, option: Option) -> tuple[float, float]:
        """By the points of the hand, and then with the extras of its outcomes."""
        view, price, outlook = self.view, self._prospects.price, self._outlook(option)
        risk = option.penalty + swapping_risk(view, self.odds, option.plan.position)
        if option.discard:
            risk += feeding_risk(view, self.odds, option.discard)
        worth = self.lead(option) + price(0, risk)
        if option.big_chance and (line := big_opening(view.rules, Opening(True, BIG_PAIRS))):
            worth += price(0, line.points * option.big_chance * dot(outlook, _OPENS))
        for seat, line in scores_of(view, self.start, option.plan):
            worth += price((seat - self.seat) % len(SEATS), line.points)
        return worth, worth + dot(outlook, self._prospects.extras)

    def best(self, options: list[Option]) -> Option:
        valued = [(*self._worths(option), option) for option in options]
        (_, of_plain, plain), (_, of_keen, keen) = (max(valued, key=itemgetter(place)) for place in (0, 1))
        return keen if of_keen > of_plain + DOUBT else plain

    def of_finish(self, plan: Plan, *, by_okey: bool = False) -> tuple[float, float]:
        """Its worth among other finishes, and the chance to win the match after it."""
        view, seat, end = self.view, self.seat, plan.position
        opened = kinds_of(seat, end.opened)
        # A view does not say whether the seat opened in this very turn, and doubt should not cost a finish.
        before = (None, *opened[1:])
        points = points_of(
            view.rules, before, opened, from_seat(seat, view.counts), 0, by_okey or end.rack[0] == end.okey
        )
        return self._prospects_after(scores_of(view, self.start, plan)).ending_with(points)
