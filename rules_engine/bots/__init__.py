"""Bots. Each is a function of one seat's view and a seed, so it can know nothing that the seat does not."""

from collections.abc import Callable, Mapping
from random import Random

from ..errors import IllegalMove, gettext_noop
from ..fields import as_one_of
from ..moves import Move
from ..views import View
from . import easy, hard, medium

Bot = Callable[[View, int, Random], Move]

_BOTS: Mapping[str, Bot] = {"easy": easy.choose, "medium": medium.choose, "hard": hard.choose}
LEVELS = tuple(_BOTS)


def choose_move(view: View, level: str, seed: int) -> Move:
    """The next move of the seat whose view this is. The same view and seed give the same move."""
    bot = _BOTS[as_one_of(level, "level", LEVELS)]
    if view.seat is None or not view.is_to_move:
        raise IllegalMove("not_your_turn", gettext_noop("It is not your turn."))
    return bot(view, view.seat, Random(seed))
