"""How many more turns a seat can expect, before another seat finishes or the stock runs out."""

from functools import cache
from math import comb
from typing import NamedTuple

from ...moves import SEATS
from ...views import View
from .weights import WEIGHTS

MOST_TURNS = 10
_LAST_ROUND = 9
_LARGEST_COUNT = 6
# The share of turns that begin with a draw.
_DRAWING = 0.8
# In an open game racks shrink, so each round adds to a seat's chance to finish.
_AGEING = 0.02
# That chance where self-play has no count.
_UNCOUNTED = 0.08


class Horizon(NamedTuple):
    """By turn from the next: the chance that it is played, and that another seat finishes just before it."""

    turns: list[float]
    finishes: list[float]


def finishing_sign(view: View, seat: int, ahead: int = 0) -> str:
    """What says most about a seat's chance to finish, `ahead` rounds on: its rack's size, or the round."""
    if view.opened[seat]:
        return f"rack {min(view.counts[seat], _LARGEST_COUNT)}"
    return f"round {min(view.discards // len(SEATS) + ahead, _LAST_ROUND)}"


@cache
def _stock_lasts(stock: int, turns: int) -> float:
    """The chance that a tile is left after so many turns."""
    return sum(
        comb(turns, draws) * _DRAWING**draws * (1 - _DRAWING) ** (turns - draws)
        for draws in range(min(stock, turns + 1))
    )


def horizon(view: View, seat: int) -> Horizon:
    rates = WEIGHTS.get(f"{view.rules.game.family} finishes", {})
    ageing = _AGEING if view.rules.game.is_open else 0.0
    unfinished, turns, finishes = 1.0, [], []
    for ahead in range(MOST_TURNS):
        finished = 0.0
        for step in range(1, len(SEATS)):
            sign = finishing_sign(view, (seat + step) % len(SEATS), ahead)
            chance = unfinished * (rates.get(sign, _UNCOUNTED) + ageing * ahead)
            finished += chance * _stock_lasts(view.stock, len(SEATS) * ahead + step - 1)
            unfinished -= chance
        finishes.append(finished)
        turns.append(unfinished * _stock_lasts(view.stock, len(SEATS) * (ahead + 1) - 1))
    return Horizon(turns, finishes)
