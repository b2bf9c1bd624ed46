"""How many more turns a seat can expect in a closed game, before another finishes or the stock runs out."""

from functools import cache
from math import comb

from ...moves import SEATS
from ...views import View
from .weights import SIGNS, family_for

MOST_TURNS = 10
_LAST_ROUND = 9
# The share of turns that begin with a draw.
_DRAWING = 0.8
# A seat's chance to finish in a turn, where self-play has no count.
_UNCOUNTED = 0.08


def finishing_sign(view: View, ahead: int = 0) -> str:
    """What says most about a seat's chance to finish, `ahead` rounds on."""
    return f"round {min(view.discards // len(SEATS) + ahead, _LAST_ROUND)}"


@cache
def _stock_lasts(stock: int, turns: int) -> float:
    """The chance that a tile is left after so many turns."""
    return sum(
        comb(turns, draws) * _DRAWING**draws * (1 - _DRAWING) ** (turns - draws)
        for draws in range(min(stock, turns + 1))
    )


def horizon(view: View) -> list[float]:
    """By turn from the next, the chance that it is played."""
    rates = SIGNS.get(f"{family_for(view.rules.game)} finishes", {})
    unfinished, turns = 1.0, []
    for ahead in range(MOST_TURNS):
        for _ in SEATS[1:]:
            unfinished -= unfinished * rates.get(finishing_sign(view, ahead), _UNCOUNTED)
        turns.append(unfinished * _stock_lasts(view.stock, len(SEATS) * (ahead + 1) - 1))
    return turns
