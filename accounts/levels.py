"""Level and XP. Everybody starts at level 1, and level n + 1 costs 100 × n XP more than level n."""

from dataclasses import dataclass
from math import isqrt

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
