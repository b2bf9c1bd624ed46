"""The points at stake for a seat in an open game. Worth is the others' mean score less the seat's own."""

from collections.abc import Callable
from functools import cached_property

from ...game import OpenGame
from ...moves import SEATS
from ...tiles import Tile
from ...views import View
from .futures import Futures
from .horizon import horizon
from .prices import Costs, prices
from .reading import Reading

# Finishes are sometimes doubled.
USUAL_DOUBLING = 1.2
USUAL_NUMBER = 6
# How much of its dues the rest of the table would have shed, if this seat did not finish.
SHED_LATER = 0.35
DRAW_RATE = 0.9
OFFER_RATE = 0.6
# What the next seat's taking a discard costs, as a share of the price of never opening.
FEEDING_TO_OPEN = 0.15
FEEDING_OPENED = 0.06


class Outlook:
    def __init__(self, view: View, seat: int, game: OpenGame) -> None:
        self.view, self.seat = view, seat
        self.reading, self.prices = Reading(view, seat), prices(game)
        self.turns, self._finishes = horizon(view, seat)

    @cached_property
    def futures(self) -> Futures:
        return self.reading.futures(self.turns, DRAW_RATE, OFFER_RATE)

    def exposure(self, price: Callable[[Costs], float], doubling: float = USUAL_DOUBLING) -> list[float]:
        """By turns still to be played: the chance that the hand ends after that many, times its price."""
        finished, unfinished = doubling * price(self.prices.finished), price(self.prices.unfinished)
        before = [1.0, *self.turns]
        return [
            finish * finished + max(before[turn] - self.turns[turn] - finish, 0.0) * unfinished
            for turn, finish in enumerate(self._finishes)
        ]

    @cached_property
    def _dues(self) -> float:
        """What another seat would pay, on average, for a finish now."""
        costs, dues = self.prices.finished, 0.0
        for seat in self.reading.others:
            points = USUAL_NUMBER * self.view.counts[seat]
            if opening := self.view.opened[seat]:
                dues += points * (costs.pairs_point if opening.is_pairs else costs.point)
            else:
                dues += costs.unopened + points * costs.unopened_point
        return dues / len(self.reading.others)

    @property
    def finishing(self) -> float:
        """A finish, over a hand that goes on to end in some other way with this seat owing nothing."""
        spared = 1 - self.prices.unfinished.point
        return 1.15 * self.prices.reward + (SHED_LATER + 0.25 * spared) * self._dues

    @property
    def doubling(self) -> float:
        """What each doubling adds to a finish."""
        return self.prices.reward + self._dues

    def discard_cost(self, tile: Tile) -> float:
        view = self.view
        share = FEEDING_OPENED if view.opened[(self.seat + 1) % len(SEATS)] else FEEDING_TO_OPEN
        return share * self.prices.finished.unopened * self.reading.danger(tile) * (view.stock > 0)
