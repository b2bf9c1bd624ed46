"""A rack's real tiles as one integer, the *board*.

Each colour has a lane of 30 bits, and each number a two-bit count within the lane. Taking a meld away
is a subtraction, and shifting the board by a count or by a lane tests every run or every set at once.
"""

from ..tiles import COLOURS, FALSE_JOKER, HIGHEST, TILE_AT, Tile, Tiles

STEP = 2
LANE = 30
BIT = {tile: 1 << LANE * COLOURS.index(colour) + STEP * number for (colour, number), tile in TILE_AT.items()}
LOW_BITS = sum(BIT.values())
RED, YELLOW, BLUE, BLACK = (((1 << LANE) - 1) << LANE * colour for colour in range(len(COLOURS)))
# Multiplying by this copies the first lane into all four.
EVERY_COLOUR = sum(1 << LANE * colour for colour in range(len(COLOURS)))
ONES = EVERY_COLOUR << STEP

_TWO_LANES = 2 * LANE
_ONE_TO_FOURTEEN = STEP * HIGHEST
_PLACES = LOW_BITS | ONES << _ONE_TO_FOURTEEN
# Okeys are counted above the lanes, so that one sum over a rack gives both the board and their number.
_OKEY_SHIFT = LANE * len(COLOURS)
_LANES = (1 << _OKEY_SHIFT) - 1
_WORTH = {okey: {**BIT, FALSE_JOKER: BIT[okey], okey: 1 << _OKEY_SHIFT}.__getitem__ for okey in BIT}


def board_of(tiles: Tiles, okey: Tile) -> tuple[int, int]:
    """The board, and the number of okeys."""
    total = sum(map(_WORTH[okey], tiles))
    return total & _LANES, total >> _OKEY_SHIFT


def present(board: int) -> int:
    """One bit for each tile held, once or twice. The innermost loops spell this out, to save the call."""
    return (board | board >> 1) & LOW_BITS


def unary(board: int) -> int:
    """One bit for each copy held."""
    return board | board >> 1 & LOW_BITS


def set_numbers(held: int) -> int:
    """The numbers held in three colours or four, as bits of the first lane."""
    upper = held >> _TWO_LANES
    both, either = held & upper, held | upper
    return (both & either >> LANE | either & both >> LANE) & RED


def run_tiles(board: int, wrapping_ones: int) -> int:
    """The board less the copies that runs without okeys could not use.

    A twin is kept only if two runs might pass through it: they share its neighbour, or meet at it.
    """
    if wrapping_ones:
        board |= (board & wrapping_ones * 3) << _ONE_TO_FOURTEEN
    twins = board >> 1 & _PLACES
    held = board & _PLACES | twins
    starts = held & held >> 2 & held >> 4
    found = starts | starts << 2 | starts << 4
    again = twins & found & (twins << 2 | twins >> 2 | starts & starts << 4)
    if wrapping_ones:
        high = found >> _ONE_TO_FOURTEEN & wrapping_ones
        again = (again | again >> _ONE_TO_FOURTEEN & wrapping_ones | twins & found & high) & LOW_BITS
        found = (found | high) & LOW_BITS
    return found + again


def useful_tiles(board: int, wrapping_ones: int) -> int:
    """The board less the copies that no arrangement without okeys could use."""
    twins = board >> 1 & LOW_BITS
    held = board & LOW_BITS | twins
    runs = run_tiles(board, wrapping_ones)
    in_set = set_numbers(held) * EVERY_COLOUR & held
    in_run = (runs | runs >> 1) & LOW_BITS
    again = runs >> 1 | in_run & in_set
    if twins & in_set:
        # Two sets of one number share two tiles at least.
        upper = twins >> _TWO_LANES
        both, either = twins & upper, twins | upper
        again |= ((both | both >> LANE | either & either >> LANE) & RED) * EVERY_COLOUR & in_set
    return (in_run | in_set) + (twins & again)
