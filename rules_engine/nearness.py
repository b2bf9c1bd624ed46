"""How close two tiles are to lying in one meld."""

from .tiles import HIGHEST, NUMBER, Tile

NEIGHBOURS = 3
SAME_NUMBER = 3
ONE_APART = 2


def nearness(face: Tile, other: Tile, *, wrap: bool) -> int:
    """0 if no third tile would make a meld of them."""
    low, high = sorted((NUMBER[face], NUMBER[other]))
    if face[0] != other[0]:
        return SAME_NUMBER if low == high else 0
    if wrap and low == 1 and high >= HIGHEST - 1:
        return ONE_APART
    if high - low == 1:
        # A run can grow at only one end of these.
        return ONE_APART if low == 1 or (high == HIGHEST and not wrap) else NEIGHBOURS
    return ONE_APART if high - low == 2 else 0
