"""What the detector hands to a moderator."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from tables.fairplay.conduct import Moment


class Sign(StrEnum):
    TOGETHER = "together"
    CHIPS = "chips"
    FEEDING = "feeding"
    FINISHES = "finishes"


@dataclass(frozen=True, slots=True)
class Count:
    hits: int = 0
    trials: int = 0


@dataclass(frozen=True, slots=True)
class Example:
    at: Moment
    tile: str = ""
    # For a finish passed up: the hand then went to the other player.
    favoured: bool = False


@dataclass(frozen=True, slots=True)
class Exhibit:
    """One match. `chips` went from the giver to the taker, or the other way if it is negative."""

    table: str
    preset: str
    ended_at: datetime
    count: Count
    chips: int
    walked_out: bool
    examples: tuple[Example, ...]


@dataclass(frozen=True, slots=True)
class Finding:
    """`count` is what the giver did in the taker's company, and `elsewhere` the same without them.

    `expected` is the hits that luck alone would give, where that is known.
    """

    sign: Sign
    giver: int
    taker: int
    weight: float
    count: Count
    elsewhere: Count
    exhibits: tuple[Exhibit, ...]
    expected: float = 0
