"""The board, and every meld that can lie on it.

A rack's real tiles are one integer, the *board*. Each colour has a lane of 30 bits and each number a
two-bit count within the lane, so taking a meld away is a subtraction, and shifting the board by one
count or one lane tests every run or set at once. Okeys are only counted.

A *shape* is a meld with holes where okeys go. Runs of three to five are enough, as a longer one splits.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from ..melds import Kind, Meld
from ..tiles import COLOURS, FALSE_JOKER, HIGHEST, NUMBER, TILE_AT, Tile, Tiles, face_of

STEP = 2
LANE = 30
BIT = {tile: 1 << LANE * COLOURS.index(colour) + STEP * number for (colour, number), tile in TILE_AT.items()}
LOW_BITS = sum(BIT.values())
ONES = sum(BIT[TILE_AT[colour, 1]] for colour in COLOURS)
MOST_OKEYS = 2
# Okeys are counted above the lanes, so that one sum over a rack gives both the board and their number.
OKEY_SHIFT = LANE * len(COLOURS)
BOARD = (1 << OKEY_SHIFT) - 1
_WORTH = {okey: {**BIT, FALSE_JOKER: BIT[okey], okey: 1 << OKEY_SHIFT}.__getitem__ for okey in BIT}


class Shape(NamedTuple):
    mask: int
    holes: tuple[int, ...]
    points: int
    meld: Meld


def board_of(tiles: Tiles, okey: Tile) -> tuple[int, int]:
    """The board, and the number of okeys."""
    total = sum(map(_WORTH[okey], tiles))
    return total & BOARD, total >> OKEY_SHIFT


def present(board: int) -> int:
    """One bit for each tile held, once or twice."""
    return (board | board >> 1) & LOW_BITS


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


def _whole_melds(wrap: bool) -> Iterator[Meld]:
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
    for meld in _whole_melds(wrap):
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
