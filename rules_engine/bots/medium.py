"""Medium, the plain greedy player and the yardstick for the other levels.

It keeps its best melds, takes a discard that enlarges them, and throws its least connected tile. In an
open game it opens, swaps and adds as soon as it can, and avoids penalties. A turn always ends: it has one
put-back at most, a swap spends a real tile, and a lay or an add shortens the rack.

Where the house rules charge for them, it throws low tiles to a seat that could open with one, and keeps an
okey off the table while it can do without.
"""

from random import Random

from ..house_rules import okey_lost
from ..melds import tiles_in
from ..moves import SEATS, Add, Discard, Draw, FinishClosed, Lay, Move, PutBack, Show, Swap, Take
from ..nearness import nearness
from ..openings import best_melds, best_pairs
from ..position import Position
from ..rack import FINISHING_SIZE, Rack
from ..solver import most_pairs, most_points, most_tiles
from ..tiles import Tile, Tiles, face_of, number_of, without
from ..uses import find_use
from ..views import View

# With fewer, runs and sets are the likelier way to finish a closed game.
PAIRS_WORTH_CHASING = 5
# A rack one pair short of opening stays with runs and sets only if they have this share of the bar.
NEAR_THE_BAR = 0.8
# An opponent with this few tiles may finish at its next turn.
NEARLY_OUT = 3


def choose(view: View, seat: int, random: Random) -> Move:
    if view.can_show:
        return Show(seat)
    if not view.drawn:
        return Take(seat) if wants_discard(view) else Draw(seat)
    if finish := view.best_finish:
        return FinishClosed(seat, finish.discard)
    if position := view.position:
        if view.owed:
            return (find_use(position, view.owed) or (PutBack(seat),))[0]
        if move := _sparing_okeys(view, position) if okey_lost(view.rules) else _table_move(position):
            return move
    return Discard(seat, _least_connected(view, random))


def _kept(view: View, rack: Tiles) -> Tiles:
    """The tiles of the rack's best melds, or of its pairs if those are nearer the goal."""
    okey, position = view.okey, view.position
    paired = tiles_in(most_pairs(rack, okey, view.twin))
    if position is None:
        melded = tiles_in(most_tiles(rack, okey, wrap=view.wraps))
        allowed = view.closed_finish
        is_nearer = len(paired) >= 2 * PAIRS_WORTH_CHASING and len(paired) > len(melded) + 2
        return paired if allowed and allowed.pairs and is_nearer else melded
    if not position.may_lay_melds:
        return paired
    melds, points = most_points(rack, okey)
    if position.opening is None and len(paired) >= 2 * (position.bar.pairs - 1):
        return tiles_in(melds) if points >= NEAR_THE_BAR * position.bar.points else paired
    return tiles_in(melds)


def wants_discard(view: View) -> bool:
    tile = view.on_offer
    if tile is None or not view.can_take:
        return False
    if view.rules.game.must_use_taken or tile == view.okey:
        return True
    rack = (*view.rack, tile)
    if (allowed := view.closed_finish) and Rack(rack, view.okey).finish(*allowed):
        return True
    if position := view.position:
        if find_use(position._replace(rack=rack), tile):
            return True
        if position.opening:
            return False
    return len(_kept(view, view.rack)) < len(_kept(view, rack)) < FINISHING_SIZE


def _sparing_okeys(view: View, position: Position) -> Move | None:
    """An okey goes down to open or to finish, or when the hand may end with it on the rack."""
    real = tuple(tile for tile in position.rack if tile != position.okey)
    may_end = view.stock < len(SEATS) or any(
        count <= NEARLY_OUT and seat not in view.rules.side_of(position.seat)
        for seat, count in enumerate(view.counts)
    )
    if (may_end and position.opening) or _goes_out(position):
        return _table_move(position)
    move = _table_move(position._replace(rack=real))
    if position.opening is None:
        return move or _table_move(position)
    # Better an okey that may be taken than a discard that is sure to cost.
    return move or (_table_move(position) if set(real) <= set(view.costly) else None)


def _goes_out(position: Position) -> bool:
    while move := _table_move(position):
        position = position.after(move)
    return len(position.rack) == 1


def _table_move(position: Position) -> Add | Swap | Lay | None:
    seat, rack, okey = position.seat, position.rack, position.okey
    is_open = position.opening is not None
    if is_open and (swaps := position.swaps()):
        return swaps[0]
    if position.may_lay_melds:
        layout = best_melds(rack, okey, keep=True)
        if layout.melds and (is_open or layout.points >= position.bar.points):
            return Lay.of(seat, layout.melds)
    adds = position.adds() if is_open and len(rack) > 1 else []
    if real := [add for add in adds if add.tile != okey]:
        return real[0]
    if position.may_lay_pairs:
        pairs = best_pairs(rack, okey, keep=True, twin=position.twin)
        if pairs and (is_open or len(pairs) >= position.bar.pairs):
            return Lay.of(seat, pairs)
    return adds[0] if adds else None


def _least_connected(view: View, random: Random) -> Tile:
    rack, okey, costly, wrap = view.rack, view.okey, view.costly, view.wraps
    loose = without(rack, _kept(view, rack))
    loose_faces = [face_of(tile, okey) for tile in loose if tile != okey]
    faces = {face_of(tile, okey) for tile in rack if tile != okey}
    # High tiles help a seat to open, and count against it afterwards.
    position = view.position
    lean = 0 if position is None else -1 if position.opening else 1

    def worth(tile: Tile) -> tuple[float, ...]:
        face = face_of(tile, okey)
        to_loose = sum(nearness(face, other, wrap=wrap) for other in set(loose_faces))
        if loose_faces.count(face) > 1:
            to_loose //= 2
        to_all = sum(nearness(face, other, wrap=wrap) for other in faces)
        risk = line.points if (line := view.feeds(tile)) else 0
        return to_loose, risk, lean * number_of(tile, okey), to_all, random.random()

    def reluctance(tile: Tile) -> tuple[bool, ...]:
        return tile == okey, tile in costly, tile not in loose

    least = min(map(reluctance, rack))
    return min((tile for tile in sorted(set(rack)) if reluctance(tile) == least), key=worth)
