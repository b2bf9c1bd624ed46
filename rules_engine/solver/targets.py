"""Every *target* of a rack at once: each way to complete some of its tiles into melds.

The top tile of a grid is either left out or lies in one piece, which leaves a smaller grid. Racks share
so many of those that a few hundred cover millions of targets. Each grid has a *profile*, with a bit set
for every measure that its targets reach, so that adding a piece to all of them is one shift. Walking back
down from the wanted measures then finds the pieces of exactly those targets.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache

from ..tiles import Tile
from .pieces import Piece, meld_pieces, pair_pieces, point_pieces, top_cell

_LOW_BITS = int("01" * 512, 2)
_MOST_NEIGHBOURHOODS = 1 << 12
# Each twin has catalogues of its own.
_MOST_CATALOGUES = 32

Pieces = tuple[Piece, ...]


class Catalogue:
    """Pieces, found by the top cell of a grid and the cells within its reach."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self._by_top: dict[int, list[Piece]] = {}
        self.reach: dict[int, int] = {}
        for piece in pieces:
            top = top_cell(piece.held)
            self._by_top.setdefault(top, []).append(piece)
            self.reach[top] = self.reach.get(top, 0) | piece.held
        self.fitting: Callable[[int], Pieces] = lru_cache(_MOST_NEIGHBOURHOODS)(self._fitting)

    def _fitting(self, near: int) -> Pieces:
        return tuple(piece for piece in self._by_top[top_cell(near)] if piece.held & near == piece.held)


@lru_cache(_MOST_CATALOGUES)
def catalogue_by_size(*, melds: bool, pairs: bool, wrap: bool = False, twin: Tile | None = None) -> Catalogue:
    return Catalogue((meld_pieces(wrap) if melds else []) + (pair_pieces(twin) if pairs else []))


@cache
def catalogue_by_points() -> Catalogue:
    return Catalogue(point_pieces())


class Targets:
    """The targets whose measure is below `limit`. `slots` has the table's part of every grid."""

    def __init__(self, catalogue: Catalogue, limit: int, table: Iterable[Piece] = ()) -> None:
        self._catalogue, self._table = catalogue, Catalogue(table)
        self._within = (1 << limit) - 1
        self._profiles = {0: 1}
        self.slots = sum(self._table.reach)

    def pieces(self, grid: int) -> Pieces:
        """The pieces that hold the top cell."""
        top = top_cell(grid)
        catalogue = self._table if top & self.slots else self._catalogue
        near = (grid | grid >> 1 & _LOW_BITS) & catalogue.reach.get(top, 0)
        return catalogue.fitting(near) if near else ()

    def profile(self, grid: int) -> int:
        known = self._profiles.get
        if (found := known(grid)) is None:
            found = self.profile(grid - top_cell(grid))
            for held, measure, _ in self.pieces(grid):
                found |= (known(grid - held) or self.profile(grid - held)) << measure
            self._profiles[grid] = found = found & self._within
        return found

    def needs(self, grid: int, measures: int) -> set[Tile]:
        """The faces missing from the targets that have one of these measures."""
        return {face for piece in self._used(grid, measures) for needed in piece.needs for face in needed}

    def _used(self, start: int, measures: int) -> Iterator[Piece]:
        wanted = {start: measures}
        while wanted and (grid := max(wanted)):
            measures = wanted.pop(grid)
            for piece in (Piece(top_cell(grid), 0, ()), *self.pieces(grid)):
                rest = grid - piece.held
                if left := measures >> piece.measure & self.profile(rest):
                    wanted[rest] = wanted.get(rest, 0) | left
                    yield piece
