"""The ways to play a whole turn on the table.

A plan grows in stages: swaps, then adds to each meld in turn, then the best lay of what is left with each
number of okeys, then spare okeys as adds. Plans that leave the same rack are one. So a tile that could be
added is also tried in a new meld, and an okey is tried in a lay, as a bridge, and kept back. Laying nothing,
or all but the least meld, is a plan too.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from ...melds import End, Kind, Meld, tiles_in
from ...moves import Add, Lay, Move, Swap
from ...openings import best_melds, best_pairs
from ...position import Position
from ...solver import cover, most_pairs, most_points, most_tiles
from ...solver.pieces import chain_from
from ...state import Opening, with_item
from ...tiles import Tile, Tiles, holds, number_of, tile_for, without

MOST_PLANS = 512
SHORTLIST = 4
_IDLEST = 8


class Plan(NamedTuple):
    """Legal moves, and the position after them. Its rack still has the tile to discard."""

    moves: tuple[Move, ...]
    position: Position

    @property
    def opening_points(self) -> int:
        opening = self.position.opening
        return opening.value if opening and not opening.is_pairs else 0

    @property
    def points_left(self) -> int:
        okey = self.position.okey
        return sum(number_of(tile, okey) for tile in self.position.rack if tile != okey)


# A discard is weighed before it is taken, and again once it is.
@lru_cache(4)
def plans(position: Position) -> list[Plan]:
    """For a seat that has not opened, only the plans that open."""
    rack, okey, bar = position.rack, position.okey, position.bar
    by_melds, by_pairs = position.may_lay_melds, position.may_lay_pairs
    if position.opening is None:
        by_melds = most_points(rack, okey).points >= bar.points
        by_pairs = len(most_pairs(rack, okey, position.twin)) >= bar.pairs
        if not by_melds and not by_pairs:
            return []

    def is_viable(plan: Plan) -> bool:
        """Whether what the swaps and adds leave can still open."""
        if position.opening:
            return True
        left = plan.position.rack
        tiles = without(left, (okey,) * max(left.count(okey) - rack.count(okey), 0))
        if by_pairs and len(most_pairs(tiles, okey, position.twin)) >= bar.pairs:
            return True
        return by_melds and most_points(tiles, okey).points >= bar.points

    found = [Plan((), position)]
    for number in sorted({swap.meld for swap in position.swaps()}):
        found = _distinct(longer for plan in found for longer in _with_swaps(plan, number))
    most_okeys = max(plan.position.rack.count(okey) for plan in found)
    found = [plan for plan in found if is_viable(plan)]
    for number, meld in enumerate(position.melds):
        if any(tile in rack for tile in _within_reach(meld, okey, most_okeys)):
            found = _distinct([*found, *filter(is_viable, _all_with_adds(found, number))])
    if position.opening:
        found = [longer for plan in found for longer in _with_lays(plan)]
    else:
        okeys = rack.count(okey)
        found = [longer for plan in found for longer in _with_openings(plan, okeys, by_melds, by_pairs)]
    return _distinct(longer for plan in _distinct(found) for longer in _with_okeys_added(plan))


def shortlist(found: Iterable[Plan]) -> list[Plan]:
    """By kind of opening and okeys kept: the shortest racks, the longest, the lightest, the best opening."""
    kinds: dict[tuple[bool, int], list[Plan]] = {}
    for plan in sorted(found, key=lambda plan: (len(plan.position.rack), plan.points_left)):
        position = plan.position
        kinds.setdefault((position.may_lay_melds, position.rack.count(position.okey)), []).append(plan)
    chosen: list[Plan] = []
    for alike in kinds.values():
        lightest = min(alike, key=lambda plan: plan.points_left)
        highest = max(alike, key=lambda plan: plan.opening_points)
        chosen += dict.fromkeys([*alike[:SHORTLIST], alike[-1], lightest, highest])
    return chosen


def _within_reach(meld: Meld, okey: Tile, okeys: int) -> list[Tile]:
    """The real tiles that could be the first added to a meld, after a bridge of so many okeys."""
    if meld.kind is not Kind.RUN:
        return [tile for tile, _ in meld.vacancies(okey)]
    return [tile_for(face, okey) for end in End for face in chain_from(meld, end, okeys + 1)]


def _distinct(found: Iterable[Plan]) -> list[Plan]:
    """For each rack left, the plan that opens highest. Past the limit, those that do most or least stay."""
    by_rack: dict[object, Plan] = {}
    for plan in sorted(found, key=lambda plan: -plan.opening_points):
        by_rack.setdefault((plan.position.may_lay_melds, *sorted(plan.position.rack)), plan)
    ordered = sorted(by_rack.values(), key=lambda plan: len(plan.position.rack))
    return ordered if len(ordered) <= MOST_PLANS else ordered[: MOST_PLANS - _IDLEST] + ordered[-_IDLEST:]


def _changed(plan: Plan, move: Add | Swap) -> Plan:
    return Plan((*plan.moves, move), plan.position.after(move))


def _with_swaps(plan: Plan, number: int) -> Iterator[Plan]:
    seat, rack, okey, melds, *_ = plan.position
    yield plan
    for ransom in melds[number].ransoms(okey):
        if holds(rack, ransom):
            yield from _with_swaps(_changed(plan, Swap(seat, number, ransom)), number)


def _adds(plan: Plan, number: int, *, of_okey: bool) -> Iterator[Plan]:
    seat, rack, okey, melds, *_ = plan.position
    for real, end in melds[number].vacancies(okey) if len(rack) > 1 else ():
        tile = okey if of_okey else real
        if tile in rack and plan.position.room(number, end):
            yield _changed(plan, Add(seat, number, tile, end))


def _all_with_adds(found: list[Plan], number: int) -> Iterator[Plan]:
    """The ways to add to a meld are found once, for a rack with every plan's tiles and some to spare."""
    ways: dict[Meld, list[tuple[Plan, Tiles]]] = {}
    okey = found[0].position.okey
    every_tile = tuple({tile for plan in found for tile in plan.position.rack} - {okey}) * 2
    okeys = (okey,) * max(plan.position.rack.count(okey) for plan in found)
    for moves, position in found:
        if (meld := position.melds[number]) not in ways:
            start = Plan((), position._replace(rack=every_tile + okeys))
            ways[meld] = [
                (way, without(start.position.rack, way.position.rack)) for way in _with_adds(start, number)
            ]
        for way, tiles in ways[meld]:
            if 0 < len(tiles) < len(position.rack) and holds(position.rack, tiles):
                melds = with_item(position.melds, number, way.position.melds[number])
                added = position.added + tuple(
                    (number, add.end)
                    for add in way.moves
                    if isinstance(add, Add) and add.end and position.add_limit
                )
                rack = without(position.rack, tiles)
                yield Plan(moves + way.moves, position._replace(rack=rack, melds=melds, added=added))


def _with_adds(plan: Plan, number: int) -> Iterator[Plan]:
    """Here an okey is added only as a bridge to a real tile."""
    seen, waiting = {plan.position.melds[number]}, [plan]
    while waiting:
        yield (plan := waiting.pop())
        bridges = list(_adds(plan, number, of_okey=True))
        bridges += [wider for bridge in bridges for wider in _adds(bridge, number, of_okey=True)]
        for start in (plan, *bridges):
            for longer in _adds(start, number, of_okey=False):
                if (meld := longer.position.melds[number]) not in seen and not _ends_in_new_okey(
                    plan, longer
                ):
                    seen.add(meld)
                    waiting.append(longer)


def _ends_in_new_okey(plan: Plan, longer: Plan) -> bool:
    """Whether an okey was added at one end, and the real tile at the other."""
    return len({move.end for move in longer.moves[len(plan.moves) :] if isinstance(move, Add)}) > 1


def _with_okeys_added(plan: Plan) -> Iterator[Plan]:
    yield plan
    if plan.position.okey in plan.position.rack:
        numbers = range(len(plan.position.melds))
        if longer := next((each for number in numbers for each in _adds(plan, number, of_okey=True)), None):
            yield from _with_okeys_added(longer)


def _allotments(position: Position, most_okeys: int = 2) -> Iterator[tuple[Tiles, bool]]:
    """The real tiles with each number of okeys, and whether it is from these that a tile must be kept."""
    rack, okey = position.rack, position.okey
    real = tuple(tile for tile in rack if tile != okey)
    for okeys in range(min(rack.count(okey), most_okeys) + 1):
        yield real + (okey,) * okeys, okeys == rack.count(okey)


def _layouts(tiles: Tiles, okey: Tile, keep: bool) -> Iterator[tuple[Meld, ...]]:
    """The most points, those with the least meld kept back, and the most tiles."""
    yield (melds := best_melds(tiles, okey, keep=keep).melds)
    yield tuple(sorted(melds, key=lambda meld: meld.points)[1:])
    melds = most_tiles(tiles, okey, wrap=False)
    if keep and len(tiles_in(melds)) == len(tiles):
        melds = cover(tiles, okey, wrap=False, spare=True) or ()
    yield melds


def _laid(plan: Plan, melds: tuple[Meld, ...]) -> Plan:
    position = plan.position
    if not melds:
        return plan
    position = position._replace(rack=without(position.rack, tiles_in(melds)), melds=position.melds + melds)
    lay = Lay.of(position.seat, melds)
    if position.opening:
        return Plan((*plan.moves, lay), position)
    # The opening was chosen last, from what the swaps and adds leave, but it has to be played first.
    is_pairs = melds[0].kind is Kind.PAIR
    opening = Opening(is_pairs, len(melds) if is_pairs else sum(meld.points for meld in melds))
    opened = with_item(position.opened, position.seat, opening)
    return Plan((lay, *plan.moves), position._replace(opened=opened))


def _with_pairs(plan: Plan) -> Iterator[Plan]:
    yield plan
    for tiles, keep in _allotments(plan.position) if plan.position.may_lay_pairs else ():
        yield _laid(plan, best_pairs(tiles, plan.position.okey, keep=keep, twin=plan.position.twin))


def _with_lays(plan: Plan) -> Iterator[Plan]:
    okey = plan.position.okey
    yield from _with_pairs(plan)
    if not plan.position.may_lay_melds:
        return
    twins = most_pairs(tuple(tile for tile in plan.position.rack if tile != okey), okey)
    twins = twins[: (len(plan.position.rack) - 1) // 2] if plan.position.may_lay_pairs else ()
    for pairs in (some for count in range(len(twins) + 1) for some in combinations(twins[:3], count)):
        paired = _laid(plan, pairs)
        for tiles, keep in _allotments(paired.position):
            for melds in dict.fromkeys(_layouts(tiles, okey, keep)):
                yield from _with_pairs(_laid(paired, melds))


def _with_openings(plan: Plan, own_okeys: int, by_melds: bool, by_pairs: bool) -> Iterator[Plan]:
    """An okey freed by a swap comes too late to count toward the bar."""
    okey, bar = plan.position.okey, plan.position.bar
    for tiles, keep in _allotments(plan.position, own_okeys):
        if (
            by_pairs
            and len(pairs := best_pairs(tiles, okey, keep=keep, twin=plan.position.twin)) >= bar.pairs
        ):
            yield from _with_pairs(_laid(plan, pairs))
        layouts = (
            _layouts(tiles, okey, keep) if by_melds and most_points(tiles, okey).points >= bar.points else ()
        )
        for melds in dict.fromkeys(layouts):
            if sum(meld.points for meld in melds) >= bar.points:
                yield from _with_lays(_laid(plan, melds))
