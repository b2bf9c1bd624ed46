"""Easy, which plays like a beginner. Its mistakes are habits:

- It sorts its rack by colour and keeps tiles that touch. It overlooks a gap that one tile would fill, the
  start of a set, and 12-13-1.
- It takes a discard that touches a tile of its own, and lets one go by that would make a set. In Okey 101 it
  sometimes takes before it has counted its points, and has to put the tile back.
- It never collects pairs, never counts what has gone, and never sets out to take an okey off the table.
- It throws high tiles first, even when it needs them to open, and often forgets to show the indicator.
- Until its rack is small it adds only to its own melds, and it sometimes throws a tile that fits the table.
"""

from random import Random

from ..melds import tiles_in
from ..moves import Discard, Draw, FinishClosed, Lay, Move, PutBack, Show, Take
from ..openings import best_melds
from ..position import Position
from ..rack import Rack
from ..solver import most_tiles
from ..tiles import NUMBER, Tile, Tiles, face_of, number_of, without
from ..uses import find_use
from ..views import View

REMEMBERS_TO_SHOW = 0.4
MISCOUNTS = 0.5
ONLY_JUST = 1.1
OVERLOOKS_THE_TABLE = 0.1
SMALL_RACK = 4
HOPEFUL_TAKES = 4


def choose(view: View, seat: int, random: Random) -> Move:
    if view.can_show and random.random() < REMEMBERS_TO_SHOW:
        return Show(seat)
    if not view.drawn:
        return Take(seat) if _wants_discard(view, seat) else Draw(seat)
    if finish := view.best_finish:
        return FinishClosed(seat, finish.discard)
    if position := view.position:
        if view.owed:
            plan = find_use(position, view.owed)
            return (
                plan[0] if plan and (position.opening or not _miscounts(position, random)) else PutBack(seat)
            )
        if move := _table_move(position):
            return move
    return Discard(seat, _loneliest(view, random))


def _loose(rack: Tiles, okey: Tile) -> Tiles:
    return without(rack, tiles_in(most_tiles(rack, okey, wrap=False)))


def _touching(tile: Tile, tiles: Tiles, okey: Tile) -> int:
    """How many of a tile's two neighbours in its colour are among these."""
    face = face_of(tile, okey)
    others = {face_of(other, okey) for other in tiles if other != okey}
    return sum(other[0] == face[0] and abs(NUMBER[other] - NUMBER[face]) == 1 for other in others)


def _wants_discard(view: View, seat: int) -> bool:
    tile, okey = view.on_offer, view.okey
    if tile is None or not view.can_take:
        return False
    if view.rules.game.must_use_taken or tile == okey:
        return True
    if (allowed := view.closed_finish) and Rack((*view.rack, tile), okey).finish(*allowed):
        return True
    loose = _loose(view.rack, okey)
    if len(_loose((*view.rack, tile), okey)) <= len(loose):
        return _touching(tile, view.rack, okey) > 0 and len(loose) > 0
    # Only a few times: a seat that always took would never see a new tile.
    return (
        len(view.taken[seat]) < HOPEFUL_TAKES and tile not in view.rack and _touching(tile, loose, okey) > 0
    )


def _miscounts(position: Position, random: Random) -> bool:
    """Whether it misses an opening that is there: one of pairs, or one that only just makes the bar."""
    points = best_melds(position.rack, position.okey, keep=True).points
    return points < position.bar.points or (
        points < ONLY_JUST * position.bar.points and random.random() < MISCOUNTS
    )


def _table_move(position: Position) -> Move | None:
    seat, rack = position.seat, position.rack
    layout = best_melds(rack, position.okey, keep=True)
    if position.opening is None:
        return Lay.of(seat, layout.melds) if layout.points >= position.bar.points else None
    if layout.melds and position.may_lay_melds:
        return Lay.of(seat, layout.melds)
    adds = position.adds() if len(rack) > 1 else []
    noticed = [add for add in adds if len(rack) <= SMALL_RACK or position.melds[add.meld].seat == seat]
    return min(noticed, key=lambda add: add.tile == position.okey, default=None)


def _loneliest(view: View, random: Random) -> Tile:
    rack, okey = view.rack, view.okey
    loose = _loose(rack, okey)
    costly = () if random.random() < OVERLOOKS_THE_TABLE else view.costly

    def worth(tile: Tile) -> tuple[float, ...]:
        company = _touching(tile, loose, okey) // loose.count(tile) if tile in loose else 0
        return (
            tile == okey,
            tile in costly,
            tile not in loose,
            company,
            -number_of(tile, okey),
            random.random(),
        )

    return min(sorted(set(rack)), key=worth)
