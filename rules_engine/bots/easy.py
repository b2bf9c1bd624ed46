"""Easy, which plays like a beginner. Its mistakes are habits:

- It sorts its rack by colour, so it sees runs and whole sets, but not the start of a set, nor 12-13-1.
- It takes any discard that lies next to a tile of its own. In Okey 101 it sometimes takes one before counting
  its points, and has to put it back.
- It never collects pairs, never counts what has gone, and never takes an okey off the table.
- It throws high tiles first, even when it needs them to open, and often forgets to show the indicator.
- It watches only its own melds for adds until its rack is small, and sometimes throws a tile that fits another's.
"""

from random import Random

from ..melds import tiles_in
from ..moves import Discard, Draw, FinishClosed, Lay, Move, PutBack, Show, Take
from ..nearness import NEIGHBOURS, nearness
from ..openings import best_melds
from ..position import Position
from ..solver import most_tiles
from ..tiles import Tile, Tiles, face_of, number_of, without
from ..uses import find_use
from ..views import View

REMEMBERS_TO_SHOW = 0.4
MISCOUNTS = 0.5
OVERLOOKS_THE_TABLE = 0.1
SMALL_RACK = 4
HOPEFUL_TAKES = 4


def choose(view: View, seat: int, random: Random) -> Move:
    if view.can_show and random.random() < REMEMBERS_TO_SHOW:
        return Show(seat)
    if not view.drawn:
        return Take(seat) if _wants_discard(view) else Draw(seat)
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


def _run_nearness(tile: Tile, tiles: Tiles, okey: Tile) -> list[int]:
    face = face_of(tile, okey)
    others = {face_of(other, okey) for other in tiles if other != okey}
    return [nearness(face, other, wrap=False) for other in others if other[0] == face[0]]


def _wants_discard(view: View) -> bool:
    tile, okey = view.on_offer, view.okey
    if tile is None or not view.can_take:
        return False
    if view.rules.game.must_use_taken or tile == okey:
        return True
    loose = _loose(view.rack, okey)
    if len(_loose((*view.rack, tile), okey)) <= len(loose):
        return bool(loose)
    # Only a few times: a seat that always took would never see a new tile.
    is_early = len(view.taken[view.turn or 0]) < HOPEFUL_TAKES
    return is_early and tile not in view.rack and NEIGHBOURS in _run_nearness(tile, loose, okey)


def _miscounts(position: Position, random: Random) -> bool:
    """Whether it fails to find an opening that is there: one of pairs, or one that only just makes the bar."""
    points = best_melds(position.rack, position.okey, keep=True).points
    return points < position.bar.points or (
        points < 1.1 * position.bar.points and random.random() < MISCOUNTS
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
        company = sum(_run_nearness(tile, loose, okey)) // loose.count(tile) if tile in loose else 0
        return (
            tile == okey,
            tile in costly,
            tile not in loose,
            company,
            -number_of(tile, okey),
            random.random(),
        )

    return min(sorted(set(rack)), key=worth)
