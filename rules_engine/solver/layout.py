"""The runs and sets of a rack that are worth most.

Without okeys, a few shifts of the board find the tiles that could lie in a run and the numbers that
could make a set. Sets and runs only compete where those cross, so only there does the search branch.
What each branch leaves is four independent colours, whose best runs are looked up.

With okeys, the search chooses the one or two melds that hold them, and solves the rest as above. Real
tiles are first split into the *useful*, which could lie in a meld with no okey, and the *spare*. No
choice can be worth more than all the useful tiles plus its own okeys and spare tiles: its *gain*. Choices
are tried in order of gain until that bound falls to the best found, which is seldom more than a few.
"""

from operator import itemgetter
from typing import NamedTuple

from ..melds import Meld
from ..tiles import HIGHEST, Tile, Tiles
from .scales import Scale, Shapes, Solution, scale_for
from .shapes import LANE, LOW_BITS, ONES, STEP, Shape, board_of, fill

_RED = (1 << LANE) - 1
_YELLOW, _BLUE, _BLACK = _RED << LANE, _RED << 2 * LANE, _RED << 3 * LANE
_EVERY_COLOUR = ONES >> STEP
_COLUMN = 3 * _EVERY_COLOUR
_ONE_TO_FOURTEEN = STEP * HIGHEST
_gain = itemgetter(0)

# A choice's gain, its real tiles, its value and its shape.
Choice = tuple[int, int, int, Shape]


class Layout(NamedTuple):
    melds: tuple[Meld, ...]
    points: int


def most_points(tiles: Tiles, okey: Tile) -> Layout:
    """The most points, where no run wraps."""
    points, chosen = _solve(tiles, okey, scale_for(True, False))
    return Layout(tuple([fill(shape, okey) for shape in chosen]), points)


def most_tiles(tiles: Tiles, okey: Tile, *, wrap: bool) -> tuple[Meld, ...]:
    """The melds that hold the most tiles."""
    return tuple([fill(shape, okey) for shape in _solve(tiles, okey, scale_for(False, wrap))[1]])


def _solve(tiles: Tiles, okey: Tile, scale: Scale) -> Solution:
    board, okeys = board_of(tiles, okey)
    return _with_okeys(board, okeys, scale) if okeys else _plain(board, scale)


def _in_runs(held: int, wrapping_ones: int) -> int:
    if wrapping_ones:
        held |= (held & wrapping_ones) << _ONE_TO_FOURTEEN
    starts = held & held >> 2 & held >> 4
    found = starts | starts << 2 | starts << 4
    return (found | found >> _ONE_TO_FOURTEEN & wrapping_ones) & LOW_BITS if wrapping_ones else found


def _set_numbers(held: int) -> int:
    """The numbers held in three colours or four, as bits of the first lane."""
    upper = held >> 2 * LANE
    both, either = held & upper, held | upper
    return (both & either >> LANE | either & both >> LANE) & _RED


def _plain(board: int, scale: Scale) -> Solution:
    held = (board | board >> 1) & LOW_BITS
    runs = board & _in_runs(held, scale.wrapping_ones) * 3
    numbers = _set_numbers(held)
    value = 0
    chosen: Shapes = ()
    contested = []
    while numbers:
        number = numbers & -numbers
        numbers ^= number
        column = number * _COLUMN
        choices = scale.set_choices[board & column, runs & column]
        if len(choices) == 1:
            value += choices[0][0]
            chosen += choices[0][2]
        else:
            contested.append(choices)
    if not runs:
        return value, chosen
    branches = {runs: (value, chosen)}
    for choices in contested:
        branches = _branch(branches, choices)
    best_runs = scale.best_runs
    best = -1
    for runs, (value, sets) in branches.items():
        red, yellow = best_runs(runs & _RED), best_runs(runs & _YELLOW)
        blue, black = best_runs(runs & _BLUE), best_runs(runs & _BLACK)
        value += red[0] + yellow[0] + blue[0] + black[0]
        if value > best:
            best, chosen = value, red[1] + yellow[1] + blue[1] + black[1] + sets
    return best, chosen


def _branch(branches: dict[int, Solution], choices: list[tuple[int, int, Shapes]]) -> dict[int, Solution]:
    return {
        runs - taken: (value + more, chosen + sets)
        for runs, (value, chosen) in branches.items()
        for more, taken, sets in choices
    }


def _useful(board: int, held: int, scale: Scale) -> int:
    """The board less every copy that no arrangement without okeys could use."""
    twins = board >> 1 & LOW_BITS
    in_run = _in_runs(held, scale.wrapping_ones)
    in_set = _set_numbers(held) * _EVERY_COLOUR & held
    # Two runs through a tile share a neighbour of it, or meet at it. Two sets share two tiles at least.
    two_runs = in_run & (twins << 2 | twins >> 2 | held << 2 & held << 4 & held >> 2 & held >> 4)
    if scale.wrapping_ones:
        two_runs = in_run
    upper = twins >> 2 * LANE
    either = twins | upper
    both = twins & upper
    two_sets = ((both | both >> LANE | either & either >> LANE) & _RED) * _EVERY_COLOUR & in_set
    return (in_run | in_set) + (twins & (in_run & in_set | two_runs | two_sets))


def _choices(neighbourhoods: list[int], holes: int, free: int, scale: Scale) -> list[Choice]:
    fitting, weight_of = scale.fitting[holes], scale.weight_of
    choices = [
        (from_okeys + weight_of[mask & free], mask, value, shape)
        for near in neighbourhoods
        for mask, value, from_okeys, shape in fitting[near]
    ]
    choices.sort(key=_gain, reverse=True)
    return choices


def _with_okeys(board: int, okeys: int, scale: Scale) -> Solution:
    held = (board | board >> 1) & LOW_BITS
    useful = _useful(board, held, scale)
    spare = board - useful
    free = (spare | spare >> 1) & LOW_BITS
    ceiling = scale.weigh(useful)
    neighbourhoods = [held & reach for bit, reach in scale.reach.items() if held & bit]
    base, chosen = solved_first = _plain(useful, scale)
    best, solved = base, {useful: solved_first}

    def rest(left: int) -> Solution:
        if left not in solved:
            solved[left] = _plain(left, scale)
        return solved[left]

    singles = _choices(neighbourhoods, 1, free, scale)
    if okeys == 2:
        for index, (gain, mask, value, shape) in enumerate(singles):
            if ceiling + 2 * gain <= best:
                break
            left, spare_left = useful - (mask & ~free), spare - (mask & free)
            free_left = (spare_left | spare_left >> 1) & LOW_BITS
            lacking = ~(left | left >> 1 | free_left)
            most = value + rest(left)[0]
            for other_gain, other_mask, other_value, other in singles[index:]:
                if ceiling + gain + other_gain <= best:
                    break
                if most + other_value > best and not other_mask & lacking:
                    more, melds = rest(left - (other_mask & ~free_left))
                    if value + other_value + more > best:
                        best, chosen = value + other_value + more, (*melds, shape, other)
    for choices in (singles, _choices(neighbourhoods, 2, free, scale)) if okeys == 2 else (singles,):
        for gain, mask, value, shape in choices:
            if ceiling + gain <= best:
                break
            if base + value > best:
                more, melds = rest(useful - (mask & ~free))
                if value + more > best:
                    best, chosen = value + more, (*melds, shape)
    return best, chosen
