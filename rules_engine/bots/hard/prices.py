"""What the end of an open hand would cost, found by putting made-up racks to the game's own scoring."""

from functools import cache
from typing import NamedTuple

from ...game import OpenGame
from ...moves import SEATS
from ...rack import Finish
from ...state import Hand, Opening, Turn
from ...tiles import Tile, Tiles, okey_for

_INDICATOR, _ONE = Tile("K6"), Tile("R1")
_OKEY = okey_for(_INDICATOR)
_PLAIN_FINISH = Finish(_ONE, (), with_okey=False, is_pairs=False)


class Costs(NamedTuple):
    """For one way that a hand can end. A point is one of the numbers on a rack."""

    unopened: int
    unopened_point: int
    point: int
    pairs_point: int
    okey: int


class Prices(NamedTuple):
    reward: int
    finished: Costs
    unfinished: Costs


def _costs(game: OpenGame, finish: Finish | None) -> Costs:
    def cost(rack: Tiles, opening: Opening | None) -> int:
        hand = Hand(0, _INDICATOR, _OKEY, (rack,), (), Turn(1), opened=(opening,) * len(SEATS))
        return sum(line.points for line in game.rack_lines(hand, 0, finish))

    by_melds, by_pairs = Opening(False, 0), Opening(True, 0)
    return Costs(
        unopened=cost((), None),
        unopened_point=cost((_ONE,), None) - cost((), None),
        point=cost((_ONE,), by_melds),
        pairs_point=cost((_ONE,), by_pairs),
        okey=cost((_OKEY,), by_melds),
    )


@cache
def prices(game: OpenGame) -> Prices:
    reward = -sum(line.points for line in game.finisher_lines(_PLAIN_FINISH))
    return Prices(reward, _costs(game, _PLAIN_FINISH), _costs(game, None))
