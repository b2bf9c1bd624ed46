"""Bots. Each is a function of one seat's view and a seed, so it can know nothing that the seat does not."""

from collections.abc import Callable, Mapping
from random import Random

from ..errors import IllegalMove, gettext_noop
from ..fields import as_one_of
from ..moves import Move
from ..views import View
from . import medium

Bot = Callable[[View, int, Random], Move]

# Easy and Hard have no play of their own.
BOTS: Mapping[str, Bot] = {"easy": medium.choose, "medium": medium.choose, "hard": medium.choose}
LEVELS = tuple(BOTS)


def choose_move(view: View, level: str, seed: int) -> Move:
    """The next move of the seat whose view this is. The same view and seed give the same move."""
    bot = BOTS[as_one_of(level, "level", LEVELS)]
    if view.seat is None or not view.is_to_move:
        raise IllegalMove("not_your_turn", gettext_noop("It is not your turn."))
    return bot(view, view.seat, Random(seed))
