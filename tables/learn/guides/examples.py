"""The examples that the guides draw as tiles. Tests play each one in every game whose guide shows it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from rules_engine.tiles import Tile, Tiles, parse_tiles

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

INDICATOR, OKEY = Tile("Y7"), Tile("Y8")


class Claim(StrEnum):
    OKEY = "okey"  # With the group turned up, `tile` is the okey.
    MELD = "meld"  # Each group is a run or a set.
    PAIR = "pair"
    FINISH = "finish"  # Throwing `tile` finishes, and costs each opponent `points`.
    OPENING = "opening"  # The groups open, with `points` points or pairs.
    ADD = "add"  # `tile` can be added to the group.
    SWAP = "swap"  # `tile`, which may be several, frees the group's okey.


@dataclass(frozen=True, slots=True)
class Example:
    """`holds` is false where the example shows what is not allowed."""

    claim: Claim
    laid: str
    caption: "StrOrPromise"
    tile: str = ""
    points: int = 0
    holds: bool = True

    @property
    def groups(self) -> list[Tiles]:
        return [parse_tiles(group) for group in self.laid.split("|")]

    @property
    def extra(self) -> Tiles:
        return parse_tiles(self.tile)

    @property
    def text(self) -> str:
        return str(self.caption) % {"points": self.points}


COMPLETE = "R4 R5 R6 | B2 B3 B4 | R9 Y9 B9 K9 | K10 K11 K12 K13"
_SEVEN_PAIRS = "R2 R2 | B4 B4 | K5 K5 | Y9 Y9 | B10 B10 | R12 R12 | K13 K13"

EXAMPLES = {
    "okey": Example(Claim.OKEY, INDICATOR, _("Yellow 7 is turned up, so yellow 8 is the okey."), OKEY),
    "okey-after-13": Example(Claim.OKEY, "B13", _("When a 13 is turned up, the okey is the 1."), "B1"),
    "run": Example(Claim.MELD, "R4 R5 R6 | B9 B10 B11 B12", _("Runs: one colour, counting up.")),
    "set": Example(Claim.MELD, "R3 B3 K3 | R11 Y11 B11 K11", _("Sets: one number, in different colours.")),
    "wild": Example(Claim.MELD, "K5 Y8 K7", _("The okey stands in for black 6.")),
    "false-joker": Example(Claim.MELD, "F Y9 Y10", _("The false joker is an ordinary yellow 8.")),
    "false-joker-wild": Example(
        Claim.MELD, "K5 F K7", _("The false joker cannot fill any other gap."), holds=False
    ),
    "colour-twice": Example(Claim.MELD, "R9 R9 B9", _("Not a set: red is there twice."), holds=False),
    "pair": Example(Claim.PAIR, "B4 B4 | R10 Y8", _("Pairs: twins, or any tile with an okey.")),
    "wrap": Example(Claim.MELD, "B12 B13 B1", _("A 1 may come after the 13.")),
    "past-the-one": Example(Claim.MELD, "B13 B1 B2", _("Nothing may come after that 1."), holds=False),
    "no-wrap": Example(Claim.MELD, "B12 B13 B1", _("In this game a run stops at 13."), holds=False),
    "finish": Example(Claim.FINISH, COMPLETE, _("An ordinary finish: opponents lose %(points)s."), "B7", 2),
    "finish-okey": Example(
        Claim.FINISH, COMPLETE, _("The tile thrown is the okey: opponents lose %(points)s."), OKEY, 4
    ),
    "finish-pairs": Example(
        Claim.FINISH, _SEVEN_PAIRS, _("Seven pairs: opponents lose %(points)s."), "B7", 4
    ),
    "finish-both": Example(
        Claim.FINISH, _SEVEN_PAIRS, _("Seven pairs and the okey thrown: opponents lose %(points)s."), OKEY, 8
    ),
    "finish-unopened": Example(Claim.FINISH, COMPLETE, _("A finish straight from the rack."), "B7"),
    "open-101": Example(
        Claim.OPENING,
        "R10 R11 R12 | Y13 B13 K13 | K9 Y8 K11",
        _("33 + 39 + 30 = %(points)s, with the okey as black 10. This opens."),
        points=102,
    ),
    "short-101": Example(
        Claim.OPENING,
        "R10 R11 R12 | Y13 B13 K13 | B8 B9 B10",
        _("33 + 39 + 27 = %(points)s. Not enough."),
        points=99,
        holds=False,
    ),
    "pairs-101": Example(
        Claim.OPENING,
        "R1 R1 | B3 B3 | K4 K4 | Y6 Y6 | B11 B11",
        _("%(points)s pairs open, however small their numbers."),
        points=5,
    ),
    "open-51": Example(
        Claim.OPENING, "B8 B9 B10 | R8 B8 K8", _("27 + 24 = %(points)s. Just enough."), points=51
    ),
    "short-51": Example(
        Claim.OPENING,
        "B8 B9 B10 | K6 K7 K8",
        _("27 + 21 = %(points)s. Not enough."),
        points=48,
        holds=False,
    ),
    "pairs-51": Example(
        Claim.OPENING,
        "R1 R1 | B3 B3 | K4 K4 | Y6 Y6",
        _("%(points)s pairs open, however small their numbers."),
        points=4,
    ),
    "add": Example(Claim.ADD, "R4 R5 R6", _("Red 7 goes on the end of this run."), "R7"),
    "swap-run": Example(Claim.SWAP, "K5 Y8 K7", _("Put down black 6, and the okey is yours."), "K6"),
    "swap-set": Example(Claim.SWAP, "R9 B9 Y8", _("In a set, both missing colours win the okey."), "Y9 K9"),
    "swap-set-short": Example(Claim.SWAP, "R9 B9 Y8", _("One of the two does not."), "K9", holds=False),
    "middles-34": Example(
        Claim.OPENING,
        "R10 R11 R12 | Y13 B13 K13 | B9 B10 B11",
        _("The middles are 11 + 13 + 10 = 34, and the tiles add up to %(points)s."),
        points=102,
    ),
    "middles-33": Example(
        Claim.OPENING,
        "R10 R11 R12 | Y13 B13 K13 | B8 B9 B10",
        _("The middles are 11 + 13 + 9 = 33, and the tiles add up to only %(points)s."),
        points=99,
        holds=False,
    ),
    "middles-and-one": Example(
        Claim.OPENING,
        "R10 R11 R12 | Y13 B13 K13 | B8 B9 B10 B11",
        _("33 again, which is 99, but the fourth blue tile adds 11: %(points)s."),
        points=110,
    ),
}
