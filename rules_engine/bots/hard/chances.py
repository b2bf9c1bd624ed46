"""In which futures a rack finishes, for every discard at once.

The targets within one tile of the nearest are the paths of a small graph, whose steps are pieces and tiles
left out. A future passes a step if it brings the piece's missing tiles, or has okeys to spend on them. One
pass finds the futures that reach each point, another those that get from it to the end, and a discard keeps
the futures that cross a step which leaves that tile out.

A set of futures is held three times over in one integer: with no okey to spare, with one, and with two.
"""

from collections import defaultdict
from typing import NamedTuple

from ...distance import Route
from ...solver.pieces import SIZE_ROW, Piece, top_cell
from .futures import ALL, FUTURES, Futures

_ROW = (1 << SIZE_ROW) - 1
# The cell that stands for discarding nothing.
WHOLE = 0

# A grid, and the size still to be laid from it.
Point = tuple[int, int]
# The futures in which a piece lacks no tile, one at most, and two at most.
Gate = tuple[int, int, int]


class Wins(NamedTuple):
    """The futures that finish, and those of them that can throw an okey to do it."""

    any: int = 0
    with_okey: int = 0


def _gate(piece: Piece, futures: Futures) -> Gate:
    none = one = two = 0
    for needed in piece.needs:
        lacks_none = lacks_one = lacks_two = ALL
        for face in needed:
            comes = futures[face]
            lacks_two = lacks_two & comes | lacks_one
            lacks_one = lacks_one & comes | lacks_none
            lacks_none &= comes
        none, one, two = none | lacks_none, one | lacks_one, two | lacks_two
    return _thrice(none), _thrice(one), two


def _thrice(futures: int) -> int:
    return futures | (futures | futures << FUTURES) << FUTURES


def _once(futures: int) -> int:
    return (futures | futures >> FUTURES | futures >> 2 * FUTURES) & ALL


def _steps(route: Route, start: Point, most_holes: int) -> list[tuple[Point, Point, Piece | None]]:
    """The steps of the targets that lack at most so many tiles, each after those that lead to it."""
    profile, pieces = route.targets.profile, route.targets.pieces
    # By grid and size, the fewest tiles that the rest of a target must hold.
    waiting = {start[0]: {start[1]: start[1] - most_holes}}
    steps: list[tuple[Point, Point, Piece | None]] = []
    while waiting and (grid := max(waiting)):
        sizes = waiting.pop(grid).items()
        for piece in (None, *pieces(grid)):
            rest = grid - (piece.held if piece else top_cell(grid))
            laid, held = divmod(piece.measure, SIZE_ROW) if piece else (0, 0)
            reachable = profile(rest)
            for size, least in sizes:
                left, least = size - laid, least - held
                if left >= 0 and (reachable >> SIZE_ROW * left & _ROW) >> max(least, 0):
                    known = waiting.setdefault(rest, {})
                    known[left] = min(known.get(left, least), least)
                    steps.append(((grid, size), (rest, left), piece))
    return steps


def wins_by_discard(
    route: Route, grid: int, okeys: int, most_holes: int, futures: Futures
) -> dict[int, Wins]:
    """By the cell of the tile discarded. A tile that every near target needs has no entry."""
    start = (grid, route.size or 0)
    steps = _steps(route, start, most_holes)
    gates = {id(piece): piece for _, _, piece in steps if piece and piece.needs[0]}
    gate_of = {key: _gate(piece, futures) for key, piece in gates.items()}.get
    spare = [*[futures.lasting] * (okeys + 1), futures[None], 0]
    reaching: dict[Point, int] = defaultdict(int)
    reaching[start] = spare[0] | spare[1] << FUTURES | spare[2] << 2 * FUTURES
    for before, after, piece in steps:
        passing = reaching[before]
        if gate := gate_of(id(piece)):
            passing = passing & gate[0] | passing >> FUTURES & gate[1] | passing >> 2 * FUTURES & gate[2]
        reaching[after] |= passing
    ending: dict[Point, int] = defaultdict(int, {(0, 0): _thrice(ALL)})
    plain: dict[int, int] = defaultdict(int)
    with_okey: dict[int, int] = defaultdict(int)
    for before, after, piece in reversed(steps):
        passing = ending[after]
        if piece is None:
            cell = top_cell(before[0])
            plain[cell] |= reaching[before] & passing
            with_okey[cell] |= reaching[before] >> FUTURES & passing
        elif gate := gate_of(id(piece)):
            passing = passing & gate[0] | passing << FUTURES & gate[1] | (passing & gate[2]) << 2 * FUTURES
        ending[before] |= passing
    plain[WHOLE], with_okey[WHOLE] = reaching[0, 0], reaching[0, 0] >> FUTURES
    return {cell: Wins(_once(plain[cell]), _once(with_okey[cell])) for cell in plain}
