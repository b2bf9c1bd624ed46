"""Whether a taken tile can reach the table this turn, decided exactly, and by which moves.

Any turn that uses the tile can be cut down to this form: an opening, if the seat needs one; swaps that
free okeys from the table; and one *placing* of the tile. A placing is a swap, a new meld of three, a
pair, or an add, after the adds that bridge the gap to it. So the search tries each choice of swaps and
each placing, and asks whether the tiles that remain can open and still leave one to discard.

Two cases reach into the opening itself. The tile may lie in it. Or a freed okey, which comes too late
to count toward the bar, may bridge a gap of one between the tile and a run of the opening. Every other
add to one's own opening could have been laid with it, or makes a meld of three by itself.

Cutting a turn down never lengthens the adds at one end, so a limit on them only rules out the long bridges.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations, product
from typing import NamedTuple

from .melds import End, Kind, Meld
from .moves import Add, Lay, Move, Swap
from .openings import (
    best_melds,
    best_melds_around,
    best_melds_using,
    best_pairs,
    best_pairs_using,
    pairs_using,
)
from .position import Position
from .solver import melds_using, most_pairs, most_points
from .tiles import NUMBER, TILE_AT, Tile, Tiles, face_of, holds, tile_for, without

Plan = tuple[Move, ...]


class _Placing(NamedTuple):
    """`lays` is the kind of new meld that it needs the right to lay, if any."""

    moves: Plan
    tiles: Tiles
    lays: Kind | None = None


class _Swapped(NamedTuple):
    """The position after some swaps, whose rack includes the `freed` okeys."""

    moves: Plan
    position: Position
    freed: int


def find_use(position: Position, tile: Tile) -> Plan | None:
    """Legal moves that put `tile`, which is on the rack, on the table. None if there are none."""
    rack, okey, bar, twin = position.rack, position.okey, position.bar, position.twin
    by_melds = by_pairs = False
    if position.opening is None:
        by_melds = most_points(rack, okey).points >= bar.points
        by_pairs = len(most_pairs(rack, okey, twin)) >= bar.pairs
        if by_melds and (layout := best_melds_using(tile, rack, okey)) and layout.points >= bar.points:
            return (Lay.of(position.seat, layout.melds),)
        if by_pairs and len(pairs := best_pairs_using(tile, rack, okey, twin)) >= bar.pairs:
            return (Lay.of(position.seat, pairs),)
        if not by_melds and not by_pairs:
            return None
    for swapped in _choices_of_swaps(position):
        if any(isinstance(move, Swap) and tile in move.tiles for move in swapped.moves):
            placings: Iterator[_Placing] = iter([_Placing((), ())])
        else:
            placings = _placings(swapped.position, tile)
        for placing in placings:
            opening = _opening_for(swapped, placing, by_melds, by_pairs)
            if opening is not None:
                return opening + swapped.moves + placing.moves
        if by_melds and swapped.freed and (plan := _bridge_to_own_run(swapped, tile)):
            return plan
    return None


def _choices_of_swaps(position: Position) -> Iterator[_Swapped]:
    swaps = position.swaps()
    for count in range(len(swaps) + 1):
        for chosen in combinations(swaps, count):
            paid = tuple(tile for swap in chosen for tile in swap.tiles)
            if not holds(position.rack, paid):
                continue
            after = reduce(Position.after, chosen, position)
            yield _Swapped(
                chosen, after, after.rack.count(position.okey) - position.rack.count(position.okey)
            )


def _placings(position: Position, tile: Tile) -> Iterator[_Placing]:
    """Each least way to put the tile down, roughly those that spend no okey first."""
    seat, rack, okey = position.seat, position.rack, position.okey
    found = [_Placing((add,), (tile,)) for add in position.adds() if add.tile == tile]
    if tile != okey:
        for number, meld in enumerate(position.melds):
            if meld.kind is Kind.RUN:
                found += _bridges(position, number, meld, tile)
    threes = [meld for meld in melds_using(tile, rack, okey) if len(meld.tiles) == 3]
    for meld in threes + pairs_using(tile, rack, okey, position.twin):
        found.append(_Placing((Lay.of(seat, (meld,)),), meld.tiles, meld.kind))
    return iter(sorted(found, key=lambda placing: placing.tiles.count(okey)))


def _gap(run: Meld, face: Tile) -> tuple[End, list[Tile]]:
    """The end of a run that is nearer a face, and the faces between them, outward."""
    colour, low, high = run.faces[0][0], NUMBER[run.faces[0]], NUMBER[run.faces[-1]]
    if colour != face[0]:
        return End.HIGH, []
    if NUMBER[face] < low:
        return End.LOW, [TILE_AT[colour, number] for number in range(low - 1, NUMBER[face], -1)]
    return End.HIGH, [TILE_AT[colour, number] for number in range(high + 1, NUMBER[face])]


def _bridges(position: Position, number: int, run: Meld, tile: Tile) -> Iterator[_Placing]:
    rack, okey = position.rack, position.okey
    end, gap = _gap(run, face_of(tile, okey))
    if 0 < len(gap) < position.room(number, end):
        fillers = [[each for each in (tile_for(face, okey), okey) if each in rack] for face in gap]
        for bridge in product(*fillers):
            if bridge.count(okey) <= rack.count(okey):
                tiles = (*bridge, tile)
                yield _Placing(tuple(Add(position.seat, number, each, end) for each in tiles), tiles)


def _left_to_open(swapped: _Swapped, spent: Tiles) -> tuple[Tiles, bool]:
    """The tiles that an opening can use, and whether it is the opening that must leave one to discard."""
    okey = swapped.position.okey
    unspent = max(swapped.freed - spent.count(okey), 0)
    return without(swapped.position.rack, spent + (okey,) * unspent), not unspent


def _opening_for(swapped: _Swapped, placing: _Placing, by_melds: bool, by_pairs: bool) -> Plan | None:
    """The opening that allows a placing: no move if the seat is open, None if there is no way."""
    position = swapped.position
    if len(placing.tiles) >= len(position.rack):
        return None
    lays_pair = placing.lays is Kind.PAIR
    lays_meld = placing.lays is not None and not lays_pair
    if lays_pair and not position.pairs_are_open:
        by_melds = False
    if position.opening is not None:
        forbidden = (lays_pair and not position.may_lay_pairs) or (lays_meld and not position.may_lay_melds)
        return None if forbidden else ()
    tiles, keep = _left_to_open(swapped, placing.tiles)
    if by_melds and (layout := best_melds(tiles, position.okey, keep=keep)).points >= position.bar.points:
        return (Lay.of(position.seat, layout.melds),)
    pairs = (
        best_pairs(tiles, position.okey, keep=keep, twin=position.twin) if by_pairs and not lays_meld else ()
    )
    return (Lay.of(position.seat, pairs),) if len(pairs) >= position.bar.pairs else None


def _bridge_to_own_run(swapped: _Swapped, tile: Tile) -> Plan | None:
    position = swapped.position
    seat, okey = position.seat, position.okey
    if tile == okey or tile not in position.rack:
        return None
    tiles, keep = _left_to_open(swapped, (okey, tile))
    for run in melds_using(None, tiles, okey):
        end, gap = _gap(run, face_of(tile, okey))
        if run.kind is Kind.RUN and len(gap) == 1:
            layout = best_melds_around(run, tiles, okey, keep=keep)
            if layout and layout.points >= position.bar.points:
                adds = (Add(seat, len(position.melds), each, end) for each in (okey, tile))
                return (Lay.of(seat, layout.melds), *swapped.moves, *adds)
    return None
