"""Level and XP. Everybody starts at level 1, and level n + 1 costs 100 × n XP more than level n."""

from dataclasses import dataclass
from math import isqrt

from django.contrib.auth import get_user_model
from django.db.models import F

_STEP = 100


@dataclass(frozen=True, slots=True)
class Progress:
    """`earned` of the `needed` XP that lie between `level` and the next."""

    level: int
    earned: int
    needed: int


def level_of(xp: int) -> int:
    # Level n begins at n(n − 1)/2 steps.
    return (1 + isqrt(1 + 8 * (xp // _STEP))) // 2


def progress_of(xp: int) -> Progress:
    level = level_of(xp)
    return Progress(level, earned=xp - _STEP * level * (level - 1) // 2, needed=_STEP * level)


def add_xp(user_id: int, xp: int) -> None:
    """Locks the user's row, so a transaction that rewards several goes through them in id order."""
    if xp < 0:
        raise ValueError(f"XP is never taken away, but {xp} was given.")
    get_user_model().objects.filter(pk=user_id, is_deleted=False).update(xp=F("xp") + xp)
