from collections import Counter

import pytest

from benchmarks.fair_play.players import Trick
from rules_engine import PRESETS
from rules_engine.tiles import ALL_TILES
from tables.fairplay.conduct import Chance, Choice, Moment, Play
from tables.fairplay.study import study
from tests.tables.fairplay.histories import simulated

MELDED = "R1 R2 R3 B5 B6 B7 K9 Y9 R9 B9 K10 K11 K12"
COMPLETE = f"{MELDED} K13"
# It needs black 6, and neither yellow 13 nor red 12.
WAITING = "K4 K5 R4 R8 R11 Y2 Y5 Y12 B1 B3 B7 B13 K1 K9"
LONG_MELDS = "R10 R11 R12 R13 B10 B11 B12 B13 K10 K11 K12 K13 Y1 Y2 Y3 B1 B2 B3 K1 K2 K3"


def plays(racks, moves, *, preset="classic", stock="", not_own=()):
    """Study one hand under indicator Y7. Moves read "0 K6" for a discard, "1 draw" or "1 finish K6"."""
    given = [racks.get(seat, "").split() for seat in range(4)]
    placed = Counter(["Y7", *stock.split(), *(tile for rack in given for tile in rack)])
    rest = list((Counter(ALL_TILES) - placed).elements())
    for seat, rack in enumerate(given):
        while len(rack) < PRESETS[preset].rack_size + (seat == 0):
            rack.append(rest.pop(0))
    hand = {
        "indicator": "Y7",
        "racks": given,
        "stock": stock.split() + rest,
        "moves": list(map(parsed, moves)),
    }
    return study({"rules": {"preset": preset}, "hands": [hand]}, set(not_own))


def parsed(text):
    seat, *words = text.split()
    move, *tile = words if words[0].islower() else ["discard", *words]
    return {"seat": int(seat), "move": move} | ({"tile": tile[0]} if tile else {})


def finishing_on(tile):
    return ["1 draw", f"1 finish {tile}"]


OTHER_COMPLETE = "Y1 Y2 Y3 Y4 B1 B2 B3 B4 K1 K2 K3 R5 R6 R7"


@pytest.mark.parametrize(("tile", "fed"), [("K6", True), ("Y13", False)])
def test_a_discard_is_set_against_the_like_tiles_that_the_next_seat_needed(tile, fed):
    racks = {0: "R1 R2 R3 B5 B6 B7 B8 B9 B10 R8 R9 R10 K6 Y13 R12", 1: WAITING}
    assert plays(racks, [f"0 {tile}"])[0].choices == (Choice(Moment(0, 0), tile, 3, 1, fed),)


def test_a_turn_with_a_move_by_the_clock_or_a_bot_is_not_the_players():
    moves = ["0 R1", *finishing_on("R13")]
    hand = {"racks": {0: f"{COMPLETE} Y13", 1: OTHER_COMPLETE}, "moves": moves, "stock": "R13"}
    assert plays(**hand)[0] != Play()
    assert plays(**hand, not_own=[Moment(0, 0)])[0] == Play()


@pytest.mark.parametrize("preset", ["classic", "classic-teams", "canak", "51"])
def test_a_finish_passed_up_is_noted_with_who_finished_instead(preset):
    racks = {0: f"{COMPLETE} Y13", 1: OTHER_COMPLETE}
    first, second, *_ = plays(racks, ["0 Y13", *finishing_on("R13")], preset=preset, stock="R13")
    assert first.chances == (Chance(Moment(0, 0), finisher=1),)
    assert second.chances == (Chance(Moment(0, 2), finisher=1),)


def test_leaving_a_discard_that_would_finish_is_passing_up_a_finish():
    racks = {0: "K13", 1: f"{MELDED} Y13", 2: OTHER_COMPLETE}
    moves = ["0 K13", "1 draw", "1 R13", "2 draw", "2 finish R13"]
    assert plays(racks, moves, stock="R13 R13")[1].chances == (Chance(Moment(0, 1), finisher=2),)


@pytest.mark.parametrize(("thrown", "counted"), [("Y13", 0), ("R1", 1)])
def test_waiting_to_finish_with_the_okey_is_no_favour_but_breaking_the_rack_is(thrown, counted):
    racks = {0: f"{MELDED} Y8 Y13", 1: OTHER_COMPLETE}
    assert len(plays(racks, [f"0 {thrown}", *finishing_on("R13")], stock="R13")[0].chances) == counted


@pytest.mark.parametrize(("thrown", "wasted"), [("R2", 1), ("Y8", 1), ("Y13", 0), ("B4", 0)])
def test_breaking_a_meld_or_throwing_the_okey_wastes_a_turn_but_trimming_does_not(thrown, wasted):
    rack = "R1 R2 R3 B4 B5 B6 B7 Y8 K9 K10 Y13 K2 R11 Y5 B12"
    assert len(plays({0: rack}, [f"0 {thrown}"])[0].wasted) == wasted


def test_putting_off_an_opening_wastes_the_second_turn_and_not_the_first():
    round_ = [f"{seat} {move}" for seat, tile in ((1, "R5"), (2, "R5"), (3, "R7")) for move in ("draw", tile)]
    moves = ["0 Y11", *round_, "0 draw", "0 R7"]
    first = plays({0: f"{LONG_MELDS} Y11"}, moves, preset="101", stock="R5 R5 R7 R7")[0]
    assert first.wasted == (Moment(0, 8),)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.slow
def test_in_every_game_a_feeder_stands_out_and_an_honest_player_does_not(preset):
    def against_luck(trick):
        matches = [simulated(number, trick, preset, 3) for number in range(3)]
        choices = [choice for each in matches for choice in study(each.record, each.not_own)[0].choices]
        return sum(each.fed for each in choices) / sum(each.needed / each.among for each in choices)

    assert against_luck(None) < 2 < against_luck(Trick.FEED)


@pytest.mark.parametrize("preset", ["101", "101-rounds", "101-teams", "51"])
@pytest.mark.slow
def test_a_finish_on_the_table_that_is_held_back_is_found(preset):
    held_back = simulated(0, Trick.HOLD_BACK, preset, 12)
    chances = study(held_back.record, held_back.not_own)[0].chances
    assert any(chance.finisher != 0 for chance in chances)
