"""One hand of each game, scored from start to finish. `points` is what the guide prints and tests check."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from rules_engine.sheet import Entry, Tally
from rules_engine.state import Opening

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

SEAT_NAMES = (_("You"), _("On your right"), _("Opposite you"), _("On your left"))


@dataclass(frozen=True, slots=True)
class WorkedHand:
    """`racks` has the tiles left with each seat, where they count."""

    story: "StrOrPromise"
    entry: Entry
    points: tuple[int, ...]
    racks: tuple[str, ...] = ("", "", "", "")


_RACKS_OF_101 = ("", "R3 K11", "B2 Y2 K5 Y8", "")

WORKED_HANDS = {
    "classic": WorkedHand(
        _("The player on your right shows the indicator's twin. Later you finish by throwing the okey."),
        Entry(finisher=0, with_okey=True, shown=1),
        (-1, -4, -5, -5),
    ),
    "classic-teams": WorkedHand(
        _("The player on your right shows the indicator's twin. Later your partner finishes with pairs."),
        Entry(finisher=2, seven_pairs=True, shown=1),
        (-1, -4, -1, -4),
    ),
    "canak": WorkedHand(
        _(
            "It is the first hand, so the bowl holds 4. The player on your right shows the indicator's twin "
            "and takes 2 of them. You finish by throwing the okey, and take the other 2."
        ),
        Entry(finisher=0, with_okey=True, shown=1),
        (0, -3, -6, -6),
    ),
    "101": WorkedHand(
        _(
            "You finish by throwing the okey, which doubles the hand. The player opposite opened with pairs "
            "and still holds the other okey. The player on your left never opened, and once threw a playable "
            "tile."
        ),
        Entry(
            finisher=0,
            with_okey=True,
            openings=((0, Opening(False, 104)), (1, Opening(False, 101)), (2, Opening(True, 5))),
            tallies=(Tally(), Tally(left=14), Tally(left=9, okeys=1), Tally(bad_discards=1)),
        ),
        (-202, 28, 137, 505),
        _RACKS_OF_101,
    ),
    "101-rounds": WorkedHand(
        _(
            "You open with pairs and finish by throwing the okey, which doubles the hand twice. The player "
            "opposite still holds the other okey. The player on your left tried to open with too little."
        ),
        Entry(
            finisher=0,
            with_okey=True,
            openings=((0, Opening(True, 5)), (1, Opening(False, 101)), (2, Opening(False, 110))),
            tallies=(Tally(), Tally(left=14), Tally(left=9, okeys=1), Tally(short_openings=1)),
        ),
        (-404, 56, 137, 505),
        _RACKS_OF_101,
    ),
    "101-teams": WorkedHand(
        _(
            "You finish by throwing the okey, which doubles the hand. Your partner never opened, and once "
            "threw a playable tile. The player on your left opened with pairs and still holds the other okey."
        ),
        Entry(
            finisher=0,
            with_okey=True,
            openings=((0, Opening(False, 104)), (1, Opening(False, 101)), (3, Opening(True, 5))),
            tallies=(Tally(), Tally(left=14), Tally(bad_discards=1), Tally(left=9, okeys=1)),
        ),
        (-202, 28, 101, 137),
        ("", "R3 K11", "", "B2 Y2 K5 Y8"),
    ),
    "51": WorkedHand(
        _("You finish by throwing the okey, which doubles the hand. The player on your left never opened."),
        Entry(
            finisher=0,
            with_okey=True,
            openings=((0, Opening(False, 54)), (1, Opening(False, 60)), (2, Opening(True, 4))),
            tallies=(Tally(), Tally(left=14), Tally(left=17), Tally(left=70)),
        ),
        (0, 28, 34, 191),
        ("", "R3 K11", "B2 Y2 K5 Y8", "R1 R2 R5 R9 Y1 Y4 Y10 B1 B4 B6 B12 K2 K6 K7"),
    ),
}
