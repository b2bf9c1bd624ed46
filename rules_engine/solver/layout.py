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
from ..tiles import Tile, Tiles
from .board import (
    BLACK,
    BLUE,
    EVERY_COLOUR,
    LOW_BITS,
    RED,
    YELLOW,
    board_of,
    run_tiles,
    set_numbers,
    useful_tiles,
)
from .scales import Scale, SetChoice, Shapes, Solution, scale_for
from .shapes import Shape, fill

_COLUMN = 3 * EVERY_COLOUR
_gain = itemgetter(0)

# A choice's gain, its real tiles, its value and its shape.
Choice = tuple[int, int, int, Shape]
# A number that sets and runs both want: its choices; then, for it and the contested numbers below it,
# their places on the board, and their tiles that only a set can use.
Contest = tuple[list[SetChoice], int, int]
_NO_CONTEST: list[Contest] = [([(0, 0, ())], 0, 0)]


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


def _plain(board: int, scale: Scale, floor: int = -1) -> Solution:
    """The best melds without okeys, or `floor` and no melds if the search finds nothing above it."""
    runs = run_tiles(board, scale.wrapping_ones)
    numbers = set_numbers((board | board >> 1) & LOW_BITS)
    value = 0
    sets: Shapes = ()
    contests = []
    undecided = outside = 0
    while numbers:
        number = numbers & -numbers
        numbers ^= number
        column = number * _COLUMN
        choices = scale.set_choices[board & column, runs & column]
        if len(choices) == 1 and not choices[0][1]:
            value += choices[0][0]
            sets += choices[0][2]
        else:
            undecided |= column
            outside += (board & column) - (runs & column)
            contests.append((choices, undecided, outside))
    if not runs:
        return value, sets
    return _settle(contests or _NO_CONTEST, len(contests) - 1, runs, value, sets, (floor, ()), scale, {})


def _settle(
    contests: list[Contest],
    index: int,
    runs: int,
    value: int,
    sets: Shapes,
    best: Solution,
    scale: Scale,
    seen: dict[tuple[int, int], int],
) -> Solution:
    """Decide the contested numbers from `index` down, and return `best` or something better."""
    choices = contests[index][0]
    if index <= 0:
        best_runs = scale.best_runs
        for more, taken, laid in choices:
            left = runs - taken
            red, yellow = best_runs(left & RED), best_runs(left & YELLOW)
            blue, black = best_runs(left & BLUE), best_runs(left & BLACK)
            total = value + more + red[0] + yellow[0] + blue[0] + black[0]
            if total > best[0]:
                best = total, red[1] + yellow[1] + blue[1] + black[1] + sets + laid
        return best
    _, undecided, outside = contests[index - 1]
    branches = []
    for more, taken, laid in choices:
        left = runs - taken
        left = left & undecided | run_tiles(left, scale.wrapping_ones) & ~undecided
        branches.append((value + more + scale.weigh(left + outside), left, value + more, laid))
    branches.sort(key=_gain, reverse=True)
    for bound, left, total, laid in branches:
        if bound <= best[0]:
            break
        if seen.get((index, left), -1) < total:
            seen[index, left] = total
            best = _settle(contests, index - 1, left, total, sets + laid, best, scale, seen)
    return best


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
    useful = useful_tiles(board, scale.wrapping_ones)
    spare = board - useful
    free = (spare | spare >> 1) & LOW_BITS
    ceiling = scale.weigh(useful)
    neighbourhoods = [held & reach for bit, reach in scale.reach.items() if held & bit]
    base, chosen = _plain(useful, scale)
    best = base
    solved = {useful: (base, chosen)}
    limits = {useful: base}

    def limit(left: int) -> int:
        """The least upper bound known for some of the useful tiles."""
        if left not in limits:
            limits[left] = min(base, scale.weigh(useful_tiles(left, scale.wrapping_ones)))
        return limits[left]

    def consider(left: int, value: int, with_okeys: Shapes) -> None:
        nonlocal best, chosen
        if value + limit(left) > best:
            more, melds = solved.get(left) or _plain(left, scale, best - value)
            limits[left] = more
            if value + more > best:
                solved[left] = more, melds
                best, chosen = value + more, melds + with_okeys

    singles = _choices(neighbourhoods, 1, free, scale)
    if okeys == 2:
        for index, (gain, mask, value, shape) in enumerate(singles):
            if ceiling + 2 * gain <= best:
                break
            left, spare_left = useful - (mask & ~free), spare - (mask & free)
            free_left = (spare_left | spare_left >> 1) & LOW_BITS
            lacking = ~(left | left >> 1 | free_left)
            most = value + limit(left)
            for other_gain, other_mask, other_value, other in singles[index:]:
                if ceiling + gain + other_gain <= best:
                    break
                if most + other_value > best and not other_mask & lacking:
                    consider(left - (other_mask & ~free_left), value + other_value, (shape, other))
    for choices in (singles, _choices(neighbourhoods, 2, free, scale)) if okeys == 2 else (singles,):
        for gain, mask, value, shape in choices:
            if ceiling + gain <= best:
                break
            if base + value > best:
                consider(useful - (mask & ~free), value, (shape,))
    return best, chosen
