"""The *pieces* that a target is built from: melds of which only some tiles are held.

Tiles lie on a *grid*, one integer with a two-bit count for each face, in order of number. Above them are
the *slots*: the places on the table that take tiles. A slot is held like a tile, so it is used only once.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from ..melds import End, Kind, Meld
from ..tiles import COLOURS, FACES, NUMBER, TILE_AT, Tile, Tiles, face_of
from .shapes import whole_melds

CELL = {face: 1 << 2 * (len(COLOURS) * NUMBER[face] + COLOURS.index(face[0])) for face in FACES}
FIRST_SLOT = max(CELL.values()) << 2
# Slots below the tiles, each for a meld of which nothing is held.
BLANKS = (1, 1 << 2, 1 << 4, 1 << 6)

# A target's measure is one number, a sum over its pieces: ROW * size + tiles held, or ROW * holes + points.
SIZE_ROW = 32
POINTS_ROW = 512


class Piece(NamedTuple):
    """`held` is its part of the grid. Each of `needs` is a choice of faces that would fill all its holes."""

    held: int
    measure: int
    needs: tuple[Tiles, ...]


def grid_of(tiles: Iterable[Tile], okey: Tile) -> int:
    return sum(CELL[face_of(tile, okey)] for tile in tiles if tile != okey)


def top_cell(grid: int) -> int:
    return 1 << (grid.bit_length() - 1 & ~1)


def _splits(faces: Tiles) -> Iterator[tuple[int, Tiles]]:
    """Each way to hold some of the faces and need the others."""
    for count in range(len(faces) + 1):
        for places in combinations(range(len(faces)), count):
            needed = tuple(face for place, face in enumerate(faces) if place not in places)
            yield sum(CELL[faces[place]] for place in places), needed


def _merged(ways: Iterable[tuple[int, int, Tiles]]) -> list[Piece]:
    needs: dict[tuple[int, int], dict[Tiles, None]] = {}
    for held, measure, needed in ways:
        needs.setdefault((held, measure), {})[needed] = None
    return [Piece(held, measure, tuple(choices)) for (held, measure), choices in needs.items()]


def _by_size(faces: Tiles, slot: int = 0) -> Iterator[tuple[int, int, Tiles]]:
    for held, needed in _splits(faces):
        if slot or held:
            yield slot + held, SIZE_ROW * len(faces) + len(faces) - len(needed), needed


@cache
def meld_pieces(wrap: bool) -> list[Piece]:
    return _merged(way for meld in whole_melds(wrap) for way in _by_size(meld.faces))


@cache
def pair_pieces(twin: Tile | None) -> list[Piece]:
    pairs = [(face, face) for face in FACES] + [(twin, face) for face in FACES if twin and face != twin]
    return _merged(way for pair in pairs for way in _by_size(pair))


@cache
def point_pieces() -> list[Piece]:
    return _merged(
        (place, POINTS_ROW * len(needed) + meld.points, needed)
        for meld in whole_melds(False)
        for held, needed in _splits(meld.faces)
        for place in ((held,) if held else BLANKS)
    )


def chain_from(run: Meld, end: End, longest: int) -> Tiles:
    """The faces that would lengthen a run at one end, outward."""
    edge, step = (run.faces[0], -1) if end is End.LOW else (run.faces[-1], 1)
    places = ((edge[0], NUMBER[edge] + step * away) for away in range(1, longest + 1))
    return tuple(TILE_AT[place] for place in places if place in TILE_AT)


def table_pieces(melds: Sequence[Meld], okey: Tile, longest: int) -> list[Piece]:
    """Adds of up to `longest` tiles at a run's end, adds to sets, and swaps."""
    ways: list[tuple[int, int, Tiles]] = []
    slot = FIRST_SLOT
    for meld in melds:
        for end in End if meld.kind is Kind.RUN else ():
            chain = chain_from(meld, end, longest)
            for length in range(1, len(chain) + 1):
                ways += _by_size(chain[:length], slot)
            slot <<= 2
        if meld.kind is Kind.SET:
            for tile, _ in meld.vacancies(okey):
                ways += _by_size((face_of(tile, okey),), slot)
        for ransom in meld.ransoms(okey):
            # The freed okeys need places of their own, so they come off the size.
            freed = meld.tiles.count(okey) if meld.kind is Kind.SET else 1
            ways.append((slot + grid_of(ransom, okey), SIZE_ROW * (len(ransom) - freed) + len(ransom), ()))
            slot <<= 2 * (meld.kind is not Kind.SET)
        slot <<= 2 * (meld.kind is Kind.SET)
    return _merged(ways)
