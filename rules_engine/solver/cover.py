"""Laying every tile of a rack in runs and sets, with at most one left over.

The board's lowest tile must be in some meld, or be the one left over. Trying only the shapes that
start with that tile meets each arrangement once.
"""

from collections import defaultdict
from functools import cache

from ..melds import Meld
from ..tiles import Tile, Tiles
from .shapes import LOW_BITS, MOST_OKEYS, Shape, board_of, fill, shapes

Starts = dict[int, list[tuple[int, int, Shape]]]


@cache
def _starts(wrap: bool) -> list[Starts]:
    """For each number of okeys in hand, the shapes that start at each bit."""
    tables = []
    for okeys in range(MOST_OKEYS + 1):
        table: Starts = defaultdict(list)
        for holes in range(okeys + 1):
            for mask, shape in {shape.mask: shape for shape in shapes(holes, wrap)}.items():
                table[mask & -mask].append((mask, okeys - holes, shape))
        tables.append(table)
    return tables


def _search(board: int, okeys: int, spare: bool, starts: list[Starts]) -> list[Shape] | None:
    if not board:
        return None if okeys else []
    held = (board | board >> 1) & LOW_BITS
    lowest = held & -held
    for mask, left, shape in starts[okeys][lowest]:
        if mask & held == mask and (found := _search(board - mask, left, spare, starts)) is not None:
            found.append(shape)
            return found
    return _search(board - lowest, okeys, False, starts) if spare else None


def cover(tiles: Tiles, okey: Tile, *, wrap: bool, spare: bool = False) -> tuple[Meld, ...] | None:
    """Melds that hold all the tiles, but for one real tile if `spare` is set. None if there are none."""
    board, okeys = board_of(tiles, okey)
    found = _search(board, okeys, spare, _starts(wrap))
    return None if found is None else tuple([fill(shape, okey) for shape in reversed(found)])
