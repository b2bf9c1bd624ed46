"""The runs and sets of a rack that are worth most."""

from functools import cache
from typing import NamedTuple

from ..melds import Meld
from ..tiles import Tile, Tiles
from .shapes import Shape, board_of, fill, present, shapes


class Layout(NamedTuple):
    melds: tuple[Meld, ...]
    points: int


def _best(tiles: Tiles, okey: Tile, by_points: bool, wrap: bool) -> Layout:
    board, okeys = board_of(tiles, okey)
    lacking = ~present(board)
    starts: dict[int, list[tuple[int, int, int, Shape]]] = {}
    live = 0
    for holes in range(okeys + 1):
        for s in shapes(holes, wrap):
            if not s.mask & lacking:
                live |= s.mask
                value = s.points if by_points else len(s.meld.tiles)
                starts.setdefault(s.mask & -s.mask, []).append((s.mask, holes, value, s))

    @cache
    def search(board: int, okeys: int) -> tuple[int, tuple[Shape, ...]]:
        if not board:
            return 0, ()
        held = present(board)
        low = held & -held
        best = search(board - low, okeys)
        for mask, holes, value, s in starts.get(low, ()):
            if holes <= okeys and mask & held == mask:
                rest, chosen = search(board - mask, okeys - holes)
                if rest + value > best[0]:
                    best = rest + value, (s, *chosen)
        return best

    chosen = search(board & live * 3, okeys)[1]
    return Layout(tuple(fill(s, okey) for s in chosen), sum(s.points for s in chosen))


def most_points(tiles: Tiles, okey: Tile) -> Layout:
    return _best(tiles, okey, True, False)


def most_tiles(tiles: Tiles, okey: Tile, *, wrap: bool) -> Layout:
    return _best(tiles, okey, False, wrap)
