"""The score sheet: itemised lines, and how a hand ended."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .errors import gettext_noop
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
    PARTNER_FINISHED = "partner_finished"
    FED = "fed"
    OKEY_SWAPPED = "okey_swapped"
    BIG_OPENING = "big_opening"
    PUT_BACK = "put_back"


class Doubling(StrEnum):
    OKEY = "okey"
    PAIRS = "pairs"
    IN_ONE_GO = "in_one_go"
    OWN_PAIRS = "own_pairs"
    FED_PAIRS = "fed_pairs"
    COLOUR = "colour"


# What every score sheet calls them, in a browser too.
LABELS: dict[Reason | Doubling, str] = {
    Reason.ANTE: gettext_noop("Into the bowl"),
    Reason.SHOW: gettext_noop("Indicator shown"),
    Reason.SHOW_BOWL: gettext_noop("Half the bowl"),
    Reason.FINISH: gettext_noop("Opponent finished"),
    Reason.FINISH_BOWL: gettext_noop("The whole bowl"),
    Reason.FINISHED: gettext_noop("Finished"),
    Reason.RACK: gettext_noop("Tiles left"),
    Reason.OKEY_HELD: gettext_noop("Okey left on the rack"),
    Reason.NEVER_OPENED: gettext_noop("Never opened"),
    Reason.OKEY_DISCARD: gettext_noop("Discarded an okey"),
    Reason.PLAYABLE_DISCARD: gettext_noop("Discarded a playable tile"),
    Reason.SHORT_OPENING: gettext_noop("Short opening"),
    Reason.PARTNER_FINISHED: gettext_noop("Partner finished"),
    Reason.FED: gettext_noop("Discard used to open"),
    Reason.OKEY_SWAPPED: gettext_noop("Okey taken by an opponent"),
    Reason.BIG_OPENING: gettext_noop("Big opening"),
    Reason.PUT_BACK: gettext_noop("Put a taken tile back"),
    Doubling.OKEY: gettext_noop("okey finish"),
    Doubling.PAIRS: gettext_noop("pairs finish"),
    Doubling.IN_ONE_GO: gettext_noop("in one go"),
    Doubling.OWN_PAIRS: gettext_noop("opened with pairs"),
    Doubling.FED_PAIRS: gettext_noop("a pairs opening"),
    Doubling.COLOUR: gettext_noop("red or black indicator"),
}
# These points come out of the bowl, or go into it.
OF_THE_BOWL = (Reason.ANTE, Reason.SHOW_BOWL, Reason.FINISH_BOWL)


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
# Lines, each with the seat that scores it.
Scores = Sequence[tuple[int, Line]]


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
