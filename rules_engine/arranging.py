"""The groupings behind Sort by runs and Sort by pairs."""

from itertools import combinations
from typing import NamedTuple

from .fields import Json, as_one_of
from .melds import Kind, Meld, read_meld, tiles_in
from .moves import Lay
from .nearness import nearness
from .openings import best_melds, best_melds_using, best_pairs, best_pairs_using
from .position import Position
from .rack import FINISHING_SIZE, Rack
from .solver import cover, most_pairs, most_tiles
from .tiles import COLOURS, HIGHEST, NUMBER, Tile, Tiles, face_of, number_of, without
from .uses import find_use
from .views import View


class Arrangement(NamedTuple):
    groups: tuple[Tiles, ...]
    rest: Tiles

    def to_dict(self) -> Json:
        return {"groups": list(map(list, self.groups)), "rest": list(self.rest)}


def arrange(view: View, by: str) -> Arrangement:
    """The rack's best grouping by "runs" or by "pairs", each group in the order in which it is laid."""
    by_pairs = as_one_of(by, "by", ("runs", "pairs")) == "pairs"
    okey, wrap = view.okey, view.wraps
    melds = _winning_melds(view, by_pairs)
    if melds is None and (position := view.position):
        melds = _to_lay(view, position, by_pairs)
    elif melds is None:
        melds = most_pairs(view.rack, okey) if by_pairs else most_tiles(view.rack, okey, wrap=wrap)
    rest = without(view.rack, tiles_in(melds))
    groups = tuple(meld.tiles for meld in _joined(melds))
    return Arrangement(groups, _by_number(rest, okey) if by_pairs else _near_melds_together(rest, okey, wrap))


def _winning_melds(view: View, by_pairs: bool) -> tuple[Meld, ...] | None:
    allowed = view.closed_finish
    if allowed is None or len(view.rack) != FINISHING_SIZE:
        return None
    finish = Rack(view.rack, view.okey).finish(allowed.wrap, pairs=by_pairs)
    return finish.melds if finish and finish.is_pairs == by_pairs else None


def _to_lay(view: View, position: Position, by_pairs: bool) -> tuple[Meld, ...]:
    rack, okey = view.rack, view.okey
    # A seat that has yet to draw can lay all that it holds, and discard the tile that it draws.
    keep = view.is_to_move and view.drawn
    owed = view.owed if view.is_to_move else None
    if keep and (melds := _going_out(position, owed, by_pairs)):
        return melds
    if owed and (melds := _paying(position, owed, by_pairs)) is not None:
        return melds
    if by_pairs:
        return best_pairs(rack, okey, keep=keep, twin=position.twin)
    return best_melds(rack, okey, keep=keep).melds


def _going_out(position: Position, owed: Tile | None, by_pairs: bool) -> tuple[Meld, ...] | None:
    """A lay that leaves one tile to finish with: an okey if one can be spared, as that doubles."""
    rack, okey = position.rack, position.okey
    others = without(rack, (okey,)) if okey in rack else rack
    if by_pairs:
        ways = [most_pairs(others, okey, position.twin)]
    else:
        ways = []
        for tiles in dict.fromkeys((others, rack)):
            if melds := cover(tiles, okey, wrap=False, spare=tiles == rack):
                ways += [best_melds(tiles, okey, keep=tiles == rack).melds, melds]
    for melds in ways:
        laid = tiles_in(melds)
        value = len(melds) if by_pairs else sum(meld.points for meld in melds)
        may_lay = position.opening or value >= position.bar[by_pairs]
        if melds and may_lay and len(laid) == len(rack) - 1 and (owed is None or owed in laid):
            return melds
    return None


def _paying(position: Position, owed: Tile, by_pairs: bool) -> tuple[Meld, ...] | None:
    """A lay that holds the owed tile, or failing that an opening after which the tile can be used."""
    rack, okey = position.rack, position.okey
    if by_pairs:
        melds = best_pairs_using(owed, rack, okey, position.twin)
        opens = len(melds) >= position.bar.pairs
    else:
        layout = best_melds_using(owed, rack, okey)
        melds, opens = (layout.melds, layout.points >= position.bar.points) if layout else ((), False)
    if position.opening or opens:
        return melds or None
    first = (find_use(position, owed) or (None,))[0]
    if isinstance(first, Lay) and (first.melds[0].kind is Kind.PAIR) == by_pairs:
        return tuple(read_meld(kind, tiles, okey, twin=position.twin) for kind, tiles in first.melds)
    return None


def _place(face: Tile) -> tuple[int, int]:
    return COLOURS.index(face[0]), NUMBER[face]


def _joined(melds: tuple[Meld, ...]) -> list[Meld]:
    """Runs by colour, those that meet made one; then sets or pairs by number."""
    runs: list[Meld] = []
    for meld in sorted(
        (meld for meld in melds if meld.kind is Kind.RUN), key=lambda meld: _place(meld.faces[0])
    ):
        colour, low = _place(meld.faces[0])
        for index, run in enumerate(runs):
            if _place(run.faces[0])[0] == colour and NUMBER[run.faces[0]] + len(run.faces) == low <= HIGHEST:
                runs[index] = Meld(Kind.RUN, run.tiles + meld.tiles, run.faces + meld.faces)
                break
        else:
            runs.append(meld)
    others = [meld for meld in melds if meld.kind is not Kind.RUN]
    return runs + sorted(others, key=lambda meld: _place(meld.faces[0])[::-1])


def _by_number(tiles: Tiles, okey: Tile) -> Tiles:
    return tuple(sorted(tiles, key=lambda tile: (tile != okey, _place(face_of(tile, okey))[::-1])))


def _near_melds_together(tiles: Tiles, okey: Tile, wrap: bool) -> Tiles:
    """Okeys, then the couples that one tile would make a meld of, the nearest first, then loose tiles."""
    loose = sorted((tile for tile in tiles if tile != okey), key=lambda tile: _place(face_of(tile, okey)))
    couples = [
        (near, (tile, other))
        for tile, other in combinations(loose, 2)
        if (near := nearness(face_of(tile, okey), face_of(other, okey), wrap=wrap))
    ]
    ordered = [okey] * tiles.count(okey)
    for _, (tile, other) in sorted(couples, key=lambda couple: -couple[0]):
        if tile in loose and other in loose:
            loose.remove(tile)
            loose.remove(other)
            wraps = number_of(other, okey) - number_of(tile, okey) > 2
            ordered += (other, tile) if wraps else (tile, other)
    return (*ordered, *loose)
