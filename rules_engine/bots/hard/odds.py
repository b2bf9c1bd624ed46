"""Faces as bits, and what a `Reading` says of each. A face's *cell* is 4 * number + colour."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache

from ...melds import Meld
from ...tiles import COLOURS, NUMBER, TILE_AT, Tile, face_of
from .reading import COUPLES, Reading

OKEY = 0
CELL = {face: len(COLOURS) * number + COLOURS.index(colour) for (colour, number), face in TILE_AT.items()}
CELLS = max(CELL.values()) + 1
ALL_FACES = sum(1 << cell for cell in CELL.values())


@lru_cache(4096)
def cells_in(faces: int) -> tuple[int, ...]:
    cells = []
    while faces:
        cells.append((faces & -faces).bit_length() - 1)
        faces &= faces - 1
    return tuple(cells)


def cell_of(tile: Tile, okey: Tile) -> int:
    return OKEY if tile == okey else CELL[face_of(tile, okey)]


def faces_of(tiles: Iterable[Tile], okey: Tile) -> int:
    """One bit for each different tile, okeys left out."""
    return sum({1 << CELL[face_of(tile, okey)] for tile in tiles if tile != okey})


def vacancies(melds: Iterable[Meld], okey: Tile) -> int:
    return faces_of((tile for meld in melds for tile, _ in meld.vacancies(okey)), okey)


def ransoms(melds: Iterable[Meld], okey: Tile) -> list[int]:
    return [faces_of(ransom, okey) for meld in melds for ransom in meld.ransoms(okey)]


def _by_cell(rates: Mapping[Tile, float], okey: float = 0.0) -> list[float]:
    found = [okey] + [0.0] * (CELLS - 1)
    for face, rate in rates.items():
        found[CELL[face]] = rate
    return found


def _couples(rates: list[float]) -> dict[Tile, float]:
    return {face: sum(rates[CELL[one]] * rates[CELL[other]] for one, other in COUPLES[face]) for face in CELL}


class Odds:
    """By cell: the copies that are hidden, and the chance in one draw or one discard on offer."""

    def __init__(self, reading: Reading) -> None:
        view = reading.view
        seen = (*view.rack, *(tile for tiles in (*view.piles, *reading.kept.values()) for tile in tiles))
        okeys = 2 - seen.count(view.okey) - sum(meld.tiles.count(view.okey) for meld in view.melds)
        self.hidden = _by_cell(reading.hidden, max(okeys, 0))
        self.draws = _by_cell(reading.draws, reading.okey_draw)
        self.offers = _by_cell(reading.offers)
        self.danger = cache(reading.danger)

    @cached_property
    def hidden_couples(self) -> list[float]:
        """The ways in which two hidden tiles make a meld with each face."""
        return _by_cell(_couples(self.hidden))

    @cached_property
    def growth(self) -> list[float]:
        """The chance that two draws make a meld with each face, times its number."""
        return _by_cell({face: NUMBER[face] * chance for face, chance in _couples(self.draws).items()})
