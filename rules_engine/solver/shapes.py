"""Every meld that can lie on the board.

A *shape* is a meld with holes where okeys go. Runs of three to five are enough, as a longer one splits.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from ..melds import Kind, Meld
from ..tiles import COLOURS, FALSE_JOKER, HIGHEST, NUMBER, TILE_AT, Tile, Tiles, face_of
from .board import BIT, board_of, present

MOST_OKEYS = 2


class Shape(NamedTuple):
    mask: int
    holes: tuple[int, ...]
    points: int
    meld: Meld


def fill(shape: Shape, okey: Tile) -> Meld:
    """A shape in the tiles of this hand: okeys in the holes, and a false joker for the okey's face."""
    _, holes, _, meld = shape
    faces = meld.faces
    if not holes and okey not in faces:
        return meld
    tiles = list(faces)
    if okey in faces:
        tiles[faces.index(okey)] = FALSE_JOKER
    for hole in holes:
        tiles[hole] = okey
    return Meld(meld.kind, tuple(tiles), faces)


def whole_melds(wrap: bool) -> Iterator[Meld]:
    last = HIGHEST + 1 if wrap else HIGHEST
    for size in (3, 4, 5):
        for colour in COLOURS:
            for low in range(1, last - size + 2):
                faces = tuple(
                    TILE_AT[colour, (number - 1) % HIGHEST + 1] for number in range(low, low + size)
                )
                yield Meld(Kind.RUN, faces, faces)
        for number in range(1, HIGHEST + 1):
            for colours in combinations(COLOURS, size):
                faces = tuple(TILE_AT[colour, number] for colour in colours)
                yield Meld(Kind.SET, faces, faces)


@cache
def shapes(okeys: int, wrap: bool) -> tuple[Shape, ...]:
    """Every shape with exactly this many holes."""
    found: dict[tuple[int, object], Shape] = {}
    for meld in whole_melds(wrap):
        bits = [BIT[face] for face in meld.faces]
        whole, points = sum(bits), sum(NUMBER[face] for face in meld.faces)
        for holes in combinations(range(len(bits)), okeys):
            mask = whole - sum(bits[hole] for hole in holes)
            # A set's okey has no colour, so sets with the same real tiles are one shape.
            found.setdefault((mask, meld.kind is Kind.RUN and whole), Shape(mask, holes, points, meld))
    return tuple(found.values())


@cache
def _shapes_with(bit: int, okeys: int) -> tuple[Shape, ...]:
    return tuple(shape for shape in shapes(okeys, False) if shape.mask & bit)


def melds_using(tile: Tile | None, tiles: Tiles, okey: Tile) -> Iterator[Meld]:
    """Every set, and run of up to five, that the tiles can make, with `tile` in it if that is given."""
    board, okeys = board_of(tiles, okey)
    lacking = ~present(board)
    for holes in range(tile == okey, okeys + 1):
        if tile is None or tile == okey:
            candidates = shapes(holes, False)
        else:
            candidates = _shapes_with(BIT[face_of(tile, okey)], holes)
        yield from (fill(shape, okey) for shape in candidates if not shape.mask & lacking)
