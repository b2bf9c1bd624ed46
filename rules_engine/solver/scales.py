"""What the searches look up, under one way of valuing melds.

Every table here answers a question about a few tiles (a tile's neighbourhood, one number's four colours,
one colour's runs) and never about a whole rack. They fill as they are asked, and each has a fixed limit.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Generic, TypeVar

from ..melds import Kind
from ..tiles import NUMBER
from .shapes import BIT, MOST_OKEYS, ONES, Shape, present, shapes

Key = TypeVar("Key")
Answer = TypeVar("Answer")
Shapes = tuple[Shape, ...]
# The value of some melds, and the melds.
Solution = tuple[int, Shapes]
# A shape's tiles, its value, the part of that value which its okeys bring, and the shape.
Candidate = tuple[int, int, int, Shape]

_MOST_LANES = 1 << 14


class Table(dict[Key, Answer], Generic[Key, Answer]):
    """A dictionary that works out what it lacks, for questions so few that it needs no eviction."""

    def __init__(self, answer: Callable[[Key], Answer]) -> None:
        self._answer = answer

    def __missing__(self, key: Key) -> Answer:
        self[key] = answer = self._answer(key)
        return answer


class Scale:
    """Melds valued by their points or by their number of tiles, with or without 12-13-1."""

    def __init__(self, by_points: bool, wrap: bool) -> None:
        self.wrapping_ones = ONES if wrap else 0
        self._weights = {bit: NUMBER[tile] if by_points else 1 for tile, bit in BIT.items()}
        # Summing the counts under each binary digit of the weights takes four steps, whatever the rack.
        self._digits = [
            (digit, sum(bit for bit, weight in self._weights.items() if weight >> digit & 1))
            for digit in range(max(self._weights.values()).bit_length())
        ]
        self._by_lowest = [self._index(holes, by_points, wrap) for holes in range(MOST_OKEYS + 1)]
        # For each tile, the tiles that can share a meld in which it is the lowest.
        self.reach = dict.fromkeys(BIT.values(), 0)
        for table in self._by_lowest:
            for lowest, candidates in table.items():
                for mask, *_ in candidates:
                    self.reach[lowest] |= mask
        # By number of holes, then by the tiles held within the lowest one's reach: the shapes that fit.
        self.fitting = [Table(self._fitter(table)) for table in self._by_lowest]
        self.weight_of = Table(self.weigh)
        self.set_choices = Table(self._set_choices)
        self.best_runs = lru_cache(_MOST_LANES)(self._best_runs)

    def weigh(self, board: int) -> int:
        twins = board >> 1
        return sum(
            [((board & bits).bit_count() + 2 * (twins & bits).bit_count()) << digit for digit, bits in self._digits]
        )

    def _index(self, holes: int, by_points: bool, wrap: bool) -> dict[int, list[Candidate]]:
        """Shapes by their lowest tile. Of those with the same real tiles, only the best can matter."""
        best = {shape.mask: shape for shape in sorted(shapes(holes, wrap), key=lambda shape: shape.points)}
        table: dict[int, list[Candidate]] = {bit: [] for bit in BIT.values()}
        for mask, shape in best.items():
            value = shape.points if by_points else len(shape.meld.faces)
            table[mask & -mask].append((mask, value, value - self.weigh(mask), shape))
        return table

    @staticmethod
    def _fitter(table: dict[int, list[Candidate]]) -> Callable[[int], list[Candidate]]:
        return lambda held: [each for each in table[held & -held] if each[0] & held == each[0]]

    def _starting(self, board: int, kind: Kind) -> list[Candidate]:
        held = present(board)
        return [each for each in self.fitting[0][held & self.reach[held & -held]] if each[3].meld.kind is kind]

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

    def _ways_to_lay_sets(self, column: int) -> list[tuple[int, int, Shapes]]:
        if not column:
            return [(0, 0, ())]
        held = present(column)
        ways = self._ways_to_lay_sets(column - (held & -held))
        for mask, value, _, shape in self._starting(column, Kind.SET):
            ways += [
                (value + rest, mask + used, (shape, *chosen))
                for rest, used, chosen in self._ways_to_lay_sets(column - mask)
            ]
        return ways

    def _set_choices(self, key: tuple[int, int]) -> list[tuple[int, int, Shapes]]:
        """The ways to lay sets of one number, best first, each with the tiles that it takes from runs.

        The key is the number's tiles, and those of them that a run could use. A way is dropped if another
        is worth as much and takes no more.
        """
        column, in_runs = key
        counts = present(in_runs) * 3
        ways = [(value, used & counts, chosen) for value, used, chosen in self._ways_to_lay_sets(column)]
        kept: list[tuple[int, int, Shapes]] = []
        for value, taken, chosen in sorted(ways, key=lambda way: (-way[0], way[1])):
            if not any(_within(other, taken) for _, other, _ in kept):
                kept.append((value, taken, chosen))
        return kept


def _within(board: int, other: int) -> bool:
    return all(board & bit * 3 <= other & bit * 3 for bit in BIT.values())


scale_for = cache(Scale)
