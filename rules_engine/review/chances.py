"""What a seat could do in this turn, from its view: finish, open, or discard to best effect."""

from collections.abc import Mapping

from ..bots import choose_move
from ..bots.hard.plans import plans
from ..distance import Distance
from ..game import OpenGame
from ..house_rules import big_opening
from ..melds import tiles_in
from ..moves import SEATS, Discard, FinishClosed, Lay, Move, Take
from ..openings import best_melds, best_pairs
from ..play import MOST_DISCARDS
from ..position import opening_of
from ..rack import Finish
from ..state import Hand, Turn
from ..tiles import Tile, without
from ..uses import find_use
from ..views import View
from .rehearsal import after

Plan = tuple[Move, ...]


def advised_move(seen: View) -> Move:
    return choose_move(seen, "hard", 0)


def way_to_finish(seen: View, seat: int) -> Plan | None:
    """Before the draw, only the discard on offer counts: the stock is hidden."""
    if seen.owed or not (seen.drawn or seen.can_take):
        return None
    taking = () if seen.drawn else (Take(seat),)
    holding = seen if seen.drawn else after(seen, Take(seat))
    if finish := holding.best_finish:
        return (*taking, FinishClosed(seat, finish.discard))
    for moves, position in plans(holding.position) if holding.position else ():
        # The tile left over can be a taken one only if its twin has paid the debt.
        if len(position.rack) == 1 and not (
            position.rack[0] == holding.owed and holding.owed not in seen.rack
        ):
            return (*taking, *moves, Discard(seat, position.rack[0]))
    return None


def way_to_open(seen: View, seat: int) -> Plan | None:
    if seen.position is None or seen.opened[seat] or seen.owed or not (seen.drawn or seen.can_take):
        return None
    if seen.drawn:
        lay = _best_opening(seen, seat)
        return (lay,) if lay else None
    holding = after(seen, Take(seat))
    if holding.owed and holding.position:
        return (Take(seat), *(find_use(holding.position, holding.owed) or ()))
    lay = _best_opening(holding, seat)
    return (Take(seat), lay) if lay else None


def _best_opening(seen: View, seat: int) -> Lay | None:
    if seen.bar is None:
        return None
    layout = best_melds(seen.rack, seen.okey, keep=True)
    if layout.points >= seen.bar.points:
        return Lay.of(seat, layout.melds)
    pairs = best_pairs(seen.rack, seen.okey, keep=True, twin=seen.twin)
    return Lay.of(seat, pairs) if len(pairs) >= seen.bar.pairs else None


def way_to_open_big(seen: View, seat: int) -> Plan | None:
    """For a seat that has drawn: an opening that earns a bonus, and leaves no taken tile owed."""
    if (position := seen.position) is None:
        return None
    by_pairs = best_pairs(seen.rack, seen.okey, keep=True, twin=seen.twin)
    for melds in (best_melds(seen.rack, seen.okey, keep=True).melds, by_pairs):
        opening, lay = opening_of(melds), Lay.of(seat, melds)
        if big_opening(seen.rules, opening) and opening.value >= position.bar[opening.is_pairs]:
            if seen.owed is None or seen.owed in tiles_in(melds):
                return (lay,)
            if use := find_use(position.after(lay), seen.owed):
                return (lay, *use)
    return None


def is_last_turn(seen: View) -> bool:
    """Whether the hand ends before the seat moves again, if the others draw."""
    return min(seen.stock, MOST_DISCARDS - seen.discards - 1) < len(SEATS)


def points_after(seen: View, seat: int, tile: Tile) -> int:
    """What the rack scores without this tile: as it stands, or if another seat can yet finish, then."""
    game = seen.rules.game
    if not isinstance(game, OpenGame):
        return 0
    rack = without(seen.rack, (tile,))
    hand = Hand(0, seen.indicator, seen.okey, (rack,), (), Turn(0), opened=(seen.opened[seat],))
    finish = Finish(tile, (), with_okey=False, is_pairs=False) if seen.stock else None
    return sum(line.points for line in game.rack_lines(hand, 0, finish))


def best_discard(seen: View, seat: int, left: Mapping[Tile, Distance]) -> Tile:
    """No penalty if one can be avoided; then the fewest draws that can still come; then the most help.

    With no turn to come, the points left on the rack go before the draws.
    """
    costly, is_last = seen.costly, is_last_turn(seen)

    def rank(tile: Tile) -> tuple[int, ...]:
        draws, live = left[tile].draws, left[tile].live
        points = points_after(seen, seat, tile) if is_last else 0
        return tile in costly, points, draws > 0 and not live, draws, -live, tile == seen.okey

    return min(left, key=rank)
