"""The score sheet: itemised lines, and how a hand ended."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .fields import Json
from .rack import Finish
from .tiles import Tile, Tiles, okey_for


class Ending(StrEnum):
    FINISH = "finish"
    STOCK = "stock"
    DISCARDS = "discards"
    SHOW = "show"


class Reason(StrEnum):
    ANTE = "ante"
    SHOW = "show"
    SHOW_BOWL = "show_bowl"
    FINISH = "finish"
    FINISH_BOWL = "finish_bowl"
    FINISHED = "finished"
    RACK = "rack"
    OKEY_HELD = "okey_held"
    NEVER_OPENED = "never_opened"
    OKEY_DISCARD = "okey_discard"
    PLAYABLE_DISCARD = "playable_discard"
    SHORT_OPENING = "short_opening"


class Doubling(StrEnum):
    OKEY = "okey"
    PAIRS = "pairs"
    IN_ONE_GO = "in_one_go"
    OWN_PAIRS = "own_pairs"


class Line(NamedTuple):
    reason: Reason
    base: int
    doubled: tuple[Doubling, ...] = ()

    @property
    def points(self) -> int:
        return self.base << len(self.doubled)

    def to_dict(self) -> Json:
        return {
            "reason": self.reason.value,
            "points": self.points,
            "base": self.base,
            "doubled": [cause.value for cause in self.doubled],
        }


Lines = tuple[Line, ...]


def doublings(finish: Finish | None) -> tuple[Doubling, ...]:
    """What doubles a finish in every game."""
    if finish is None:
        return ()
    return (Doubling.OKEY,) * finish.with_okey + (Doubling.PAIRS,) * finish.is_pairs


@dataclass(frozen=True, slots=True)
class Result:
    """A hand's row on the sheet. `totals` stand before the next hand's ante, as in a record."""

    hand: int
    indicator: Tile
    ending: Ending
    finisher: int | None
    finish: Finish | None
    racks: tuple[Tiles | None, ...]
    lines: tuple[Lines, ...]
    totals: tuple[int, ...]
    bowl: int | None

    @property
    def points(self) -> tuple[int, ...]:
        return tuple(sum(line.points for line in lines) for lines in self.lines)

    def to_dict(self) -> Json:
        finish, okey = self.finish, okey_for(self.indicator)
        return {
            "hand": self.hand,
            "indicator": self.indicator,
            "ending": self.ending.value,
            "finisher": self.finisher,
            "tile": finish.discard if finish else None,
            "with_okey": finish is not None and finish.with_okey,
            "is_pairs": finish is not None and finish.is_pairs,
            "in_one_go": finish is not None and finish.in_one_go,
            "melds": [meld.to_dict(okey) for meld in finish.melds] if finish else [],
            "racks": [None if rack is None else list(rack) for rack in self.racks],
            "lines": [[line.to_dict() for line in lines] for lines in self.lines],
            "points": list(self.points),
            "totals": list(self.totals),
            "bowl": self.bowl,
        }
