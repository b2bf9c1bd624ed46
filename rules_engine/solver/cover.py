"""Laying every tile of a rack in runs and sets, or every tile but one.

Any one tile must be in some meld or be the one left over, so the search branches on the tile with the
fewest prospects. A *stranded* tile fits no meld without an okey, which leaves it very few; and the last
okey's meld must rescue every stranded tile at once. With none stranded, the lowest tile will do.
"""

from ..melds import Meld
from ..tiles import Tile, Tiles
from .board import LOW_BITS, board_of, useful_tiles
from .scales import Scale, scale_for
from .shapes import Shape, fill

Failures = set[tuple[int, int, bool]]


def cover(tiles: Tiles, okey: Tile, *, wrap: bool, spare: bool = False) -> tuple[Meld, ...] | None:
    """Melds that hold all the tiles, but for one real tile if `spare` is set. None if there are none."""
    board, okeys = board_of(tiles, okey)
    found = _search(board, okeys, spare, scale_for(False, wrap), set())
    return None if found is None else tuple([fill(shape, okey) for shape in reversed(found)])


def _search(board: int, okeys: int, spare: bool, scale: Scale, failed: Failures) -> list[Shape] | None:
    if not board:
        return None if okeys or spare else []
    if (key := (board, okeys, spare)) in failed:
        return None
    failed.add(key)
    stranded = board - useful_tiles(board, scale.wrapping_ones)
    if not okeys:
        if stranded and (not spare or stranded & (stranded - 1) or not stranded & LOW_BITS):
            return None
        return _without_okeys(board - stranded, spare and not stranded, scale)
    held = (board | board >> 1) & LOW_BITS
    lacking = ~held
    needy = (stranded | stranded >> 1) & LOW_BITS
    tile = needy & -needy or held & -held
    for holes in range(bool(needy), okeys + 1):
        for mask, shape in [each for each in scale.holding[holes][tile] if not each[0] & lacking]:
            if holes == okeys and (needy & ~mask).bit_count() > spare:
                continue
            if (found := _search(board - mask, okeys - holes, spare, scale, failed)) is not None:
                found.append(shape)
                return found
    return _search(board - tile, okeys, False, scale, failed) if spare else None


def _without_okeys(board: int, spare: bool, scale: Scale) -> list[Shape] | None:
    if not board:
        return None if spare else []
    held = (board | board >> 1) & LOW_BITS
    lowest = held & -held
    for mask, _, _, shape in scale.fitting[0][held & scale.reach[lowest]]:
        if (found := _without_okeys(board - mask, spare, scale)) is not None:
            found.append(shape)
            return found
    return _without_okeys(board - lowest, False, scale) if spare else None
