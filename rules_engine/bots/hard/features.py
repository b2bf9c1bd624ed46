"""What the network is told of the table, and of what a turn leaves on it. Each is scaled to about 0 to 1.

The weights are fitted to these features, in this order, and then to those of `shedding` and `opening`.
"""

from math import prod

from ...game import OpenGame
from ...moves import SEATS
from ...position import Position
from ...tiles import Tile, number_of
from ...views import View
from .odds import OKEY, Odds, cell_of, cells_in, ransoms, vacancies

NEARLY_OUT = 3


def ramp(value: float, low: float, high: float) -> float:
    return min(max((value - low) / (high - low), 0.0), 1.0)


def _others(seat: int) -> list[int]:
    """In the order of play."""
    return [(seat + step) % len(SEATS) for step in SEATS[1:]]


def table_features(view: View, seat: int, odds: Odds) -> list[float]:
    found = [
        view.stock / 20,
        *(ramp(view.stock, *ends) for ends in ((1, 2), (2, 3), (3, 4), (4, 8), (8, 12))),
    ]
    for other in _others(seat):
        if opening := view.opened[other]:
            size = view.counts[other]
            found += [1, opening.is_pairs, size / 8, *(size == small for small in range(1, 5)), 0]
        else:
            found += [0] * 7 + [len(view.taken[other]) / 2]
    nobody_is_open = not any(view.opened[other] for other in _others(seat))
    return [*found, nobody_is_open, odds.hidden[OKEY] / 2, view.discards / 20]


class Aftermath:
    """What a plan gives the other seats: places to add, okeys to swap, a bar to beat, and a discard."""

    def __init__(self, view: View, game: OpenGame, position: Position, odds: Odds) -> None:
        self.view, self.position, self.odds = view, position, odds
        seat, _, okey, melds, opened, *_ = position
        self.fits, opening, rules = vacancies(melds, okey), position.opening, view.rules
        # A higher bar for a partner undoes that for one opponent.
        signs = {
            other: -1 if other in game.side_of(seat) else 1 for other in _others(seat) if not opened[other]
        }
        rivals = sum(sign > 0 for sign in signs.values()) * rules["rising"]
        raised = sum(
            sign * ramp(game.bar(rules, opened, other).points - game.first_bar.points, 0, 50)
            for other, sign in signs.items()
        )
        self._whatever_is_thrown = [
            opening is not None and not opening.is_pairs,
            not position.may_lay_melds,
            position.pairs_are_open,
            sum(odds.hidden[cell] for cell in cells_in(self.fits)) / 10,
            sum(prod(odds.hidden[cell] / 2 for cell in cells_in(ransom)) for ransom in ransoms(melds, okey)),
            rivals / 2,
            raised,
        ]

    def is_playable(self, tile: Tile) -> bool:
        return bool(self.fits >> cell_of(tile, self.position.okey) & 1)

    def features(self, discard: Tile | None) -> list[float]:
        """With no discard, the seat is about to draw."""
        seat, rack, okey, *_ = self.position
        okeys, of_discard = rack.count(okey) - (discard == okey), [0.0] * 5
        if discard and discard != okey:
            after, is_playable = _others(seat)[0], self.is_playable(discard)
            if self.view.opened[after]:
                danger = 2 * (is_playable or self.odds.danger(discard))
                of_discard[1:3] = danger, danger * (self.view.counts[after] <= NEARLY_OUT)
            else:
                of_discard[0] = 4 * self.odds.danger(discard)
            of_discard[3:] = number_of(discard, okey) / 13, is_playable
        return [*self._whatever_is_thrown, discard is None, *of_discard, okeys > 0, okeys > 1]
