"""The points at stake for a seat in an open game. Worth is the others' mean score less the seat's own."""

from collections.abc import Callable, Iterable
from functools import cached_property
from math import prod

from ...game import OpenGame
from ...melds import Meld
from ...moves import SEATS
from ...tiles import Tile, face_of
from ...views import View
from .futures import Futures
from .horizon import horizon
from .prices import Costs, prices
from .reading import Reading

# Finishes are sometimes doubled.
USUAL_DOUBLING = 1.2
USUAL_NUMBER = 6
# The share of their dues that the others escape if this seat does not finish; more if a drawn hand is free.
ESCAPED_LATER = 0.35
ESCAPED_LATER_IF_FREE = 0.6
# A finish also keeps the reward from another seat.
REWARD_DENIED = 1.15
# A future is searched with hindsight, which no player has, so its tiles are made to come less often.
DRAW_RATE = 0.9
OFFER_RATE = 0.7
# What the next seat's taking a discard costs, as a share of a finish.
FEEDING = 0.06
FEEDING_TO_FINISH = 0.25
NEARLY_OUT = 3
TURNS_TO_OPEN = 4
SUREST_OPENING = 0.8
# The chance that a hidden tile reaches a seat that can swap it in, and the share of a finish that this costs.
REACHES_A_RIVAL = 0.45
OKEY_GIVEN = 0.08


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

    @property
    def never_opening(self) -> list[float]:
        """The exposure of a rack that does not open."""
        points = USUAL_NUMBER * self.view.rules.game.rack_size
        return self.exposure(lambda costs: costs.unopened + points * costs.unopened_point)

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
        escaped = ESCAPED_LATER if self.prices.unfinished.point else ESCAPED_LATER_IF_FREE
        return REWARD_DENIED * self.prices.reward + escaped * self._dues

    @property
    def doubling(self) -> float:
        """What each doubling adds to a finish."""
        return self.prices.reward + self._dues

    @property
    def rivals_for_the_bar(self) -> int:
        """The other seats that have yet to open, if each opening raises the bar."""
        unopened = sum(self.view.opened[seat] is None for seat in self.reading.others)
        return unopened if self.view.rules["rising"] else 0

    @cached_property
    def _feeding(self) -> float:
        """What it costs if the next seat takes a discard."""
        view, after = self.view, (self.seat + 1) % len(SEATS)
        if view.opened[after]:
            return self.finishing * (FEEDING_TO_FINISH if view.counts[after] <= NEARLY_OUT else FEEDING)
        if not view.rules.game.must_use_taken:
            return self.finishing * FEEDING
        # Here a take is an opening, and the less time is left, the less likely the seat was to open anyway.
        otherwise = min(sum(self.turns) / TURNS_TO_OPEN, SUREST_OPENING)
        dues = sum(self.never_opening)
        return (1 - otherwise) * dues / len(self.reading.others) + self.finishing * FEEDING

    def okey_bait(self, melds: Iterable[Meld]) -> float:
        """What it costs that other seats may swap okeys out of these melds."""
        okey, hidden = self.view.okey, self.reading.hidden
        swaps = sum(
            prod(1 - (1 - REACHES_A_RIVAL) ** hidden.get(face_of(tile, okey), 0) for tile in ransom)
            for meld in melds
            for ransom in meld.ransoms(okey)
        )
        return swaps * OKEY_GIVEN * self.finishing * min(self.view.stock / len(SEATS), 1.0)

    def discard_cost(self, tile: Tile) -> float:
        return self._feeding * self.reading.danger(tile) if self.view.stock else 0.0
