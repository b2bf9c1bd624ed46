"""Sampled futures of a hand, all at once: a set of futures is an integer with one bit for each.

A future lasts some turns, and each turn brings a draw and a discard on offer. Every such chance deals the
futures out evenly among *lots*, and each tile gets a range of lots as wide as it is likely.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate
from operator import or_
from random import Random

from ...tiles import Tile

FUTURES = 4096
ALL = (1 << FUTURES) - 1
_LOTS = 512

# By face. None is the okey.
Chances = Mapping[Tile | None, float]
Range = tuple[float, float]


@cache
def _lots(chance: int) -> list[int]:
    """For each lot, the futures in the lots below it. They are the same in every hand."""
    lots, futures = [0] * _LOTS, list(range(FUTURES))
    Random(chance).shuffle(futures)
    for place, future in enumerate(futures):
        lots[place % _LOTS] |= 1 << future
    return [0, *accumulate(lots, or_), ALL]


def _ranges(chances: Chances) -> dict[Tile | None, Range]:
    edges = [0.0, *accumulate(chance * _LOTS for chance in chances.values())]
    return {face: (edges[place], edges[place + 1]) for place, face in enumerate(chances)}


class Futures(dict[Tile | None, int]):
    """For each face, the futures in which it comes. None is the okey."""

    def __init__(
        self,
        draws: Chances,
        offers: Chances,
        turns: Sequence[float],
        *,
        draw_now: Chances | None = None,
    ) -> None:
        """`turns` has the chance that each later turn is played."""
        lasting = [(1 << round(chance * FUTURES)) - 1 for chance in turns]
        self.lasting = ALL if draw_now else lasting[0]
        by_draw, by_offer = _ranges(draws), _ranges(offers)
        chances = [(_ranges(draw_now), ALL) if draw_now else ({}, 0)]
        chances += [(ranges, alive) for alive in lasting for ranges in (by_draw, by_offer)]
        # The offset differs from chance to chance, so that rounding to whole lots favours no tile.
        self._chances = [
            (ranges, alive, _lots(number), number * 0.618 % 1)
            for number, (ranges, alive) in enumerate(chances)
            if alive
        ]

    def __missing__(self, face: Tile | None) -> int:
        found = 0
        for ranges, alive, lots, offset in self._chances:
            if face in ranges:
                low, high = ranges[face]
                found |= (lots[int(low + offset)] ^ lots[int(high + offset)]) & alive
        self[face] = found
        return found
