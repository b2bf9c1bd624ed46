"""What the searches look up, under one way of valuing melds.

Every table here answers a question about a few tiles (a tile's neighbourhood, one number's four colours,
one colour's runs) and never about a whole rack. They fill as they are asked, and each has a fixed limit.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import chain
from typing import Generic, TypeVar

from ..melds import Kind
from ..tiles import NUMBER
from .board import BIT, LOW_BITS, ONES, present, unary
from .shapes import MOST_OKEYS, Shape, shapes

Key = TypeVar("Key")
Answer = TypeVar("Answer")
Shapes = tuple[Shape, ...]
# The value of some melds, and the melds.
Solution = tuple[int, Shapes]
# A shape's tiles, its value, the part of that value which its okeys bring, and the shape.
Candidate = tuple[int, int, int, Shape]
# The value of some sets of one number, tiles that they take, and the sets.
SetChoice = tuple[int, int, Shapes]

_MOST_LANES = 1 << 14


class Table(dict[Key, Answer], Generic[Key, Answer]):
    """A dictionary that works out what it lacks, for questions so few that it needs no eviction."""

    def __init__(self, answer: Callable[[Key], Answer]) -> None:
        self._answer = answer

    def __missing__(self, key: Key) -> Answer:
        self[key] = answer = self._answer(key)
        return answer


def _fitting(candidates: list[Candidate]) -> Table[int, list[Candidate]]:
    by_lowest: dict[int, list[Candidate]] = {bit: [] for bit in BIT.values()}
    for candidate in candidates:
        by_lowest[candidate[0] & -candidate[0]].append(candidate)
    return Table(lambda held: [each for each in by_lowest[held & -held] if each[0] & held == each[0]])


def _holding(candidates: list[Candidate]) -> dict[int, list[tuple[int, Shape]]]:
    by_tile: dict[int, list[tuple[int, Shape]]] = {bit: [] for bit in BIT.values()}
    for mask, _, _, shape in sorted(candidates, key=lambda candidate: -candidate[0].bit_count()):
        for face in shape.meld.faces:
            if BIT[face] & mask:
                by_tile[BIT[face]].append((mask, shape))
    return by_tile


class Scale:
    """Melds valued by their points or by their number of tiles, with or without 12-13-1."""

    def __init__(self, by_points: bool, wrap: bool) -> None:
        self.wrapping_ones = ONES if wrap else 0
        weights = {bit: NUMBER[tile] if by_points else 1 for tile, bit in BIT.items()}
        # The tiles whose weight has each binary digit: counting under these weighs any board in four steps.
        self._digits = [
            sum(3 * bit for bit, weight in weights.items() if weight & digit) for digit in (1, 2, 4, 8)
        ]
        by_holes = [self._candidates(holes, by_points, wrap) for holes in range(MOST_OKEYS + 1)]
        # For each tile, the tiles that can share a meld in which it is the lowest.
        self.reach = dict.fromkeys(BIT.values(), 0)
        for mask, *_ in chain(*by_holes):
            self.reach[mask & -mask] |= mask
        # By number of holes, then by the tiles held within the lowest one's reach: the shapes that fit.
        self.fitting = [_fitting(candidates) for candidates in by_holes]
        # By number of holes, then by tile: the shapes that hold it, the largest first.
        self.holding = [_holding(candidates) for candidates in by_holes]
        self.weight_of = Table(self.weigh)
        self._set_ways = Table(self._ways_to_lay_sets)
        self.set_choices = Table(self._set_choices)
        self.best_runs = lru_cache(_MOST_LANES)(self._best_runs)

    def weigh(self, board: int) -> int:
        copies = unary(board)
        ones, twos, fours, eights = self._digits
        return (
            (copies & ones).bit_count()
            + 2 * (copies & twos).bit_count()
            + 4 * (copies & fours).bit_count()
            + 8 * (copies & eights).bit_count()
        )

    def _candidates(self, holes: int, by_points: bool, wrap: bool) -> list[Candidate]:
        """Of the shapes with the same real tiles, only the best can matter."""
        best = {shape.mask: shape for shape in sorted(shapes(holes, wrap), key=lambda shape: shape.points)}
        values = {mask: shape.points if by_points else len(shape.meld.faces) for mask, shape in best.items()}
        return [(mask, value, value - self.weigh(mask), best[mask]) for mask, value in values.items()]

    def _starting(self, board: int, kind: Kind) -> list[Candidate]:
        held = present(board)
        return [
            each for each in self.fitting[0][held & self.reach[held & -held]] if each[3].meld.kind is kind
        ]

    def _best_runs(self, lane: int) -> Solution:
        """The best runs of one colour's real tiles."""
        if not lane:
            return 0, ()
        held = present(lane)
        best = self.best_runs(lane - (held & -held))
        for mask, value, _, shape in self._starting(lane, Kind.RUN):
            rest, chosen = self.best_runs(lane - mask)
            if value + rest >= best[0]:
                best = value + rest, (shape, *chosen)
        return best

    def _ways_to_lay_sets(self, column: int) -> list[SetChoice]:
        if not column:
            return [(0, 0, ())]
        held = present(column)
        ways = list(self._set_ways[column - (held & -held)])
        for mask, value, _, shape in self._starting(column, Kind.SET):
            ways += [
                (value + rest, mask + used, (shape, *sets))
                for rest, used, sets in self._set_ways[column - mask]
            ]
        return sorted(ways, key=lambda way: -way[0])

    def _set_choices(self, key: tuple[int, int]) -> list[SetChoice]:
        """The ways to lay sets of one number, each with the tiles that it takes from runs.

        The key is the number's tiles, and those of them that runs could use. A way is dropped if another
        is worth as much and takes no more. The least comes first, so that a tie goes to the runs.
        """
        column, in_runs = key
        kept: list[SetChoice] = []
        for value, used, sets in self._set_ways[column]:
            left = unary(column - used) & unary(in_runs)
            taken = in_runs - (left & LOW_BITS) - (left >> 1 & LOW_BITS)
            if all(unary(other) & ~unary(taken) for _, other, _ in kept):
                kept.append((value, taken, sets))
        return kept[::-1]


scale_for = cache(Scale)
