"""How far a rack is from its goal, and which tiles would bring it nearer.

The distance counts draws of just the right tile, whether or not that tile can still come:

- To *finish*, it is the fewest tiles that must be exchanged before all but the finishing tile lie in melds,
  or in pairs. A seat that has opened may also add and swap, on the table as it stands.
- To *open*, it is the fewest more tiles with which the rack would reach the bar, in points or in pairs.

At 0 a seat that has drawn can do it now, and any other can after any draw.
"""

from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from .melds import tiles_in
from .position import Position
from .solver.pieces import BLANKS, POINTS_ROW, SIZE_ROW, grid_of, table_pieces
from .solver.targets import Targets, catalogue_by_points, catalogue_by_size
from .tiles import ALL_TILES, Tile, Tiles, tile_for, without
from .views import View

_MOST_HOLES = 16
# A longer add could be laid as a run of its own.
_LONGEST_ADD = 2
_LONGEST_ADD_AFTER_PAIRS = 4


class Goal(StrEnum):
    OPEN = "open"
    FINISH = "finish"


class Distance(NamedTuple):
    """`helping` has each tile that would shorten it and can still come, with its unseen copies."""

    goal: Goal
    draws: int
    by_pairs: bool
    helping: Mapping[Tile, int]

    @property
    def live(self) -> int:
        """How many unseen tiles help."""
        return sum(self.helping.values())


class Route(NamedTuple):
    """One kind of target: `size` tiles laid, or if that is None, `points` reached."""

    goal: Goal
    by_pairs: bool
    targets: Targets
    size: int | None
    points: int = 0

    def grid(self, rack: Tiles, okey: Tile) -> int:
        return grid_of(rack, okey) + (sum(BLANKS) if self.size is None else self.targets.slots)

    def measures(self, holes: int) -> int:
        """The measures of the targets that lack this many tiles."""
        if self.size is None:
            return (1 << POINTS_ROW) - (1 << self.points) << POINTS_ROW * holes
        return 1 << SIZE_ROW * self.size + self.size - holes

    def holes(self, grid: int) -> int | None:
        """The fewest tiles that a target lacks, if there is any target."""
        profile = self.targets.profile(grid)
        if self.size is None:
            return next((holes for holes in range(_MOST_HOLES) if profile & self.measures(holes)), None)
        held = (profile >> SIZE_ROW * self.size).bit_length() - 1
        return None if held < 0 else self.size - held


def unseen_tiles(view: View) -> Counter[Tile]:
    """The tiles that are not on this rack, in a pile, on the table or turned up: the stock, and others'."""
    unseen = Counter(ALL_TILES)
    unseen.subtract((view.indicator, *view.rack, *tiles_in(view.melds), *sum(view.piles, ())))
    return +unseen


def route_by_size(
    goal: Goal, size: int, *, by_pairs: bool, wrap: bool = False, twin: Tile | None = None
) -> Route:
    catalogue = catalogue_by_size(melds=not by_pairs, pairs=by_pairs, wrap=wrap and not by_pairs, twin=twin)
    return Route(goal, by_pairs, Targets(catalogue, SIZE_ROW * (size + 1)), size)


def route_out(position: Position, size: int) -> Route:
    """For a seat that has opened, laying `size` tiles."""
    melds, pairs = position.may_lay_melds, position.may_lay_pairs
    longest = _LONGEST_ADD if melds else _LONGEST_ADD_AFTER_PAIRS
    table = table_pieces(position.melds, position.okey, min(longest, position.add_limit or longest))
    catalogue = catalogue_by_size(melds=melds, pairs=pairs, wrap=False, twin=position.twin if pairs else None)
    return Route(Goal.FINISH, not melds, Targets(catalogue, SIZE_ROW * (size + 1), table), size)


def routes(view: View) -> list[Route]:
    """The ways to the seat's next goal."""
    size = len(view.rack) - (view.is_to_move and view.drawn)
    position, allowed = view.position, view.closed_finish
    if position and position.opening:
        return [route_out(position, size)]
    found = []
    if position:
        by_points = Targets(catalogue_by_points(), POINTS_ROW * _MOST_HOLES)
        found.append(Route(Goal.OPEN, False, by_points, None, position.bar.points))
        found.append(route_by_size(Goal.OPEN, 2 * position.bar.pairs, by_pairs=True, twin=position.twin))
    if allowed:
        found.append(route_by_size(Goal.FINISH, size, by_pairs=False, wrap=allowed.wrap))
        if allowed.pairs:
            found.append(route_by_size(Goal.FINISH, size, by_pairs=True))
    return found


def distance(view: View) -> Distance:
    """The distance of a seat's rack. If it has a tile to discard, that is after the best discard."""
    return _measure(view, view.rack, routes(view), unseen_tiles(view))


def distances_after_discards(view: View) -> dict[Tile, Distance]:
    """For a seat that has drawn, the distance that each discard would leave."""
    ways, unseen = routes(view), unseen_tiles(view)
    return {
        tile: _measure(view, without(view.rack, (tile,)), ways, unseen) for tile in sorted(set(view.rack))
    }


def _draws(route: Route, rack: Tiles, okey: Tile) -> int:
    """With no target at all, as when the table has no room for a last tile, every tile counts."""
    holes = route.holes(route.grid(rack, okey))
    return len(rack) if holes is None else max(holes - rack.count(okey), 0)


def _measure(view: View, rack: Tiles, ways: list[Route], unseen: Counter[Tile]) -> Distance:
    okey = view.okey
    lengths = [_draws(route, rack, okey) for route in ways]
    draws = min(lengths)
    nearest = [route for route, length in zip(ways, lengths, strict=True) if length == draws]
    helping: set[Tile] = set()
    for route in nearest if draws else ():
        faces = route.targets.needs(route.grid(rack, okey), route.measures(draws + rack.count(okey)))
        helping |= {tile_for(face, okey) for face in faces} | ({okey} if faces else set())
        ransoms = {tile for meld in view.melds for ransom in meld.ransoms(okey) for tile in ransom}
        if route.targets.slots:
            helping |= {tile for tile in ransoms if _draws(route, (*rack, tile), okey) < draws}
    live = {tile: unseen[tile] for tile in sorted(helping) if unseen[tile]}
    return Distance(nearest[0].goal, draws, nearest[0].by_pairs, live)
