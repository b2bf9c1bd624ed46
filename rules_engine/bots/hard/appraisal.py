"""What a way to play the turn is worth: the points of the hand, then the match, then the house rules."""

from functools import cached_property
from math import exp
from typing import NamedTuple

from ...house_rules import big_opening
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
        """The others' mean score less the seat's own, from this discard to the end of the hand."""
        return POINTS * self._lead(as_inputs(option.features))[0] - option.penalty

    def _outlook(self, option: Option) -> list[float]:
        """The chance of each outcome."""
        odds = list(map(exp, self._outcomes(as_inputs(option.features))))
        whole = sum(odds)
        return [each / whole for each in odds]

    def worth(self, option: Option) -> float:
        view, price, outlook = self.view, self._prospects.price, self._outlook(option)
        risk = option.penalty + swapping_risk(view, self.odds, option.plan.position)
        if option.discard:
            risk += feeding_risk(view, self.odds, option.discard)
        worth = self.lead(option._replace(penalty=0)) + dot(outlook, self._prospects.extras) + price(0, risk)
        if option.big_chance and (line := big_opening(view.rules, Opening(False, view.rules["big_opening"]))):
            worth += price(0, line.points * option.big_chance * dot(outlook, _OPENS))
        for seat, line in scores_of(view, self.start, option.plan):
            worth += price((seat - self.seat) % len(SEATS), line.points)
        return worth

    def winning_chance(self, option: Option) -> float:
        return dot(self._outlook(option), self._prospects.chances)

    def of_finish(self, plan: Plan) -> tuple[float, float]:
        """Its worth among other finishes, and the chance to win the match after it."""
        view, seat, end = self.view, self.seat, plan.position
        opened = kinds_of(seat, end.opened)
        # A view does not say whether the seat opened in this very turn, and doubt should not cost a finish.
        before = (None, *opened[1:])
        points = points_of(
            view.rules, before, opened, from_seat(seat, view.counts), 0, end.rack[0] == end.okey
        )
        return self._prospects_after(scores_of(view, self.start, plan)).ending_with(points)
