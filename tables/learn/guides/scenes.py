"""A few moves for each penalty, bonus and house rule. The engine plays them for the guide to print."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules_engine import IllegalMove, Phase, Rules, State, apply, new_match, parse_move
from rules_engine.fields import Json
from rules_engine.moves import SEATS
from rules_engine.scoring import LABELS
from rules_engine.state import Hand, Turn
from rules_engine.tiles import Tile, Tiles, okey_for, parse_tiles
from tables.learn.guides.examples import COMPLETE, INDICATOR
from tables.learn.guides.worked import SEAT_NAMES
from tables.learn.tools.wording import working

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

YOU, RIGHT, OPPOSITE, LEFT = SEATS
_STOCK = parse_tiles("Y2 Y2 Y3 Y3")


class Outcome(NamedTuple):
    """Each seat that scores, with its working and its points; or else why the last move is refused."""

    seats: list[tuple["StrOrPromise", list[str], int]]
    refusal: str = ""


@dataclass(frozen=True, slots=True)
class Scene:
    """`racks` starts with the seat that moves first, which has picked up. `laid` and `tile` are drawn."""

    story: "StrOrPromise"
    laid: str
    tile: str
    racks: dict[int, str]
    moves: tuple[Json, ...]
    options: Json | None = None
    indicator: Tile = INDICATOR

    @property
    def okey(self) -> Tile:
        return okey_for(self.indicator)

    @property
    def groups(self) -> list[Tiles]:
        return [parse_tiles(group) for group in self.laid.split("|") if group]

    def play(self, preset: str) -> Outcome:
        state = self._start(Rules.from_dict({"preset": preset, **(self.options or {})}))
        try:
            for move in self.moves:
                state = apply(state, parse_move({"seat": state.turn, **move})).state
        except IllegalMove as refusal:
            return Outcome([], refusal.render(gettext))
        scored = zip(SEAT_NAMES, state.result.lines if state.result else state.lines, strict=True)
        return Outcome(
            [
                (name, working(lines, LABELS), sum(line.points for line in lines))
                for name, lines in scored
                if lines
            ]
        )

    def _start(self, rules: Rules) -> State:
        racks = tuple(parse_tiles(self.racks.get(seat, "Y1").replace("|", " ")) for seat in SEATS)
        hand = Hand(0, self.indicator, self.okey, racks, _STOCK, Turn(next(iter(self.racks)), drawn=True))
        return new_match(rules)._replace(phase=Phase.PLAYING, latest=hand)


def _lay(laid: str) -> Json:
    def kind(tiles: list[str]) -> str:
        return "pair" if len(tiles) == 2 else "run" if tiles[0][0] == tiles[-1][0] else "set"

    return {
        "move": "lay",
        "melds": [{"kind": kind(tiles), "tiles": tiles} for tiles in map(str.split, laid.split("|"))],
    }


def _throw(tile: str) -> Json:
    return {"move": "discard", "tile": tile}


_DRAW, _TAKE = {"move": "draw"}, {"move": "take"}
_102 = "R10 R11 R12 | Y13 B13 K13 | K9 K10 K11"
_102_WITH_OKEY = "R10 R11 R12 | Y13 B13 K13 | K9 Y8 K11"
_99 = "R10 R11 R12 | Y13 B13 K13 | B8 B9 B10"
_120 = "R13 Y13 B13 | R12 Y12 B12 K12 | Y11 B11 K11"
_150 = f"{_120} | R9 R10 R11"
_FOUR_PAIRS = "R1 R1 | B3 B3 | K4 K4 | Y6 Y6"

# What the guide of any game of 101 shows, and then what only a game with that penalty does.
OF_101 = [
    Scene(_("You throw the okey, and it is not your last tile."), "", "Y8", {YOU: "Y8 K2"}, (_throw("Y8"),)),
    Scene(
        _("This run is on the table, and you throw red 9, which fits it."),
        "R10 R11 R12",
        "R9",
        {LEFT: f"{_102} Y1 K2", YOU: "R9 K2"},
        (_lay(_102), _throw("Y1"), _DRAW, _throw("R9")),
    ),
    Scene(
        _("Nobody has opened. You lay your whole rack in one turn, and throw the last tile."),
        "",
        "",
        {YOU: f"{_102} K2"},
        (_lay(_102), _throw("K2")),
    ),
]
SHORT_OPENING = Scene(_("You try to open with 99 points."), _99, "", {YOU: f"{_99} K2"}, (_lay(_99),))

# By option.
OF_HOUSE_RULES = {
    "rising_partner": [
        Scene(
            _("Your partner has opened with 120. You try these 102, which would do without this rule."),
            _102,
            "",
            {OPPOSITE: f"{_120} Y1 K2", YOU: f"{_102} K2"},
            (_lay(_120), _throw("Y1"), _DRAW, _throw("Y1"), _DRAW, _lay(_102)),
            {"rising": True, "rising_partner": True},
        )
    ],
    "feed_penalty": [
        Scene(
            _("You throw black 11. The player on your right takes it, and opens with these."),
            _102,
            "",
            {YOU: "K11 K2", RIGHT: f"{_102.removesuffix('K11')} Y1 K2"},
            (_throw("K11"), _TAKE, _lay(_102), _throw("Y1")),
            {"feed_penalty": True},
        ),
        Scene(
            _("You throw blue 7, and it makes the fifth pair of their opening."),
            f"{_FOUR_PAIRS} | B7 B7",
            "",
            {YOU: "B7 K2", RIGHT: f"{_FOUR_PAIRS} B7 Y1 K2"},
            (_throw("B7"), _TAKE, _lay(f"{_FOUR_PAIRS} | B7 B7"), _throw("Y1")),
            {"feed_penalty": True},
        ),
    ],
    "swap_penalty": [
        Scene(
            _("You laid the okey as black 10. An opponent opens, and takes it with the real tile."),
            "K9 Y8 K11",
            "",
            {YOU: f"{_102_WITH_OKEY} Y1 K2", RIGHT: f"{_120} K10 Y1 K2"},
            (
                *(_lay(_102_WITH_OKEY), _throw("Y1"), _DRAW, _lay(_120)),
                *({"move": "swap", "meld": 2, "tiles": ["K10"]}, _throw("Y1")),
            ),
            {"swap_penalty": True},
        )
    ],
    "big_opening": [
        Scene(
            _("The table has set the bonus at 150. You open with 39 + 48 + 33 + 30."),
            _150,
            "",
            {YOU: f"{_150} Y1 K2"},
            (_lay(_150), _throw("Y1")),
            {"big_opening": 150},
        )
    ],
    "put_back_penalty": [
        Scene(
            _("You take black 11 to open with these, change your mind, and put it back."),
            _102,
            "",
            {LEFT: "K11 K2", YOU: f"{_102.removesuffix('K11')} K2"},
            (_throw("K11"), _TAKE, {"move": "put_back"}),
            {"put_back_penalty": True},
        )
    ],
    "add_limit": [
        Scene(
            _("You add red 9 and red 8 to this run, and then try red 7 in the same turn."),
            "R10 R11 R12",
            "",
            {YOU: f"{_102} R9 R8 R7 K2"},
            (_lay(_102), *({"move": "add", "meld": 0, "tile": tile} for tile in ("R9", "R8", "R7"))),
            {"add_limit": True},
        )
    ],
    "twin_pair": [
        Scene(
            _("The indicator is yellow 7. You open with four pairs, and its twin beside black 12."),
            f"{_FOUR_PAIRS} | Y7 K12",
            "",
            {YOU: f"{_FOUR_PAIRS} Y7 K12 K2"},
            (_lay(f"{_FOUR_PAIRS} | Y7 K12"),),
            {"twin_pair": True},
        )
    ],
    "colours": [
        Scene(
            _("The indicator is red 7, and you make an ordinary finish."),
            COMPLETE,
            "B7",
            {YOU: f"{COMPLETE} B7"},
            ({"move": "finish", "tile": "B7"},),
            {"colours": True},
            Tile("R7"),
        )
    ],
}
