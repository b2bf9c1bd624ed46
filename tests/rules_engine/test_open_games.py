import pytest

from rules_engine import replay

from .positions import LAY_OPENING, OPENING, case, holding, pass_turns, play, refusal, seen, start, table

FIVE_PAIRS = "R1 R1 R3 R3 B2 B2 B4 B4 K1 K1"
LAY_FIVE_PAIRS = "lay pair R1 R1 / pair R3 R3 / pair B2 B2 / pair B4 B4 / pair K1 K1"


def opened(tiles, preset="101", *others, **options):
    """Seat 0 with melds 0 to 2 on the table, and these tiles among those that it has left."""
    return play(start(preset, f"{OPENING} {tiles}", *others, **options), LAY_OPENING)


def test_a_short_opening_says_what_it_adds_up_to():
    state = start("101", f"{OPENING} R5 R6 R7 R8")
    error = refusal(state, "lay run R11 R12 R13 / run B11 B12 B13 / run R5 R6 R7 R8")
    assert str(error) == "These add up to 98. You need 101."


def test_short_openings_in_rounds_cost_101_each_and_share_a_line():
    before = start("101-rounds", OPENING)
    state = play(before, *["lay run R11 R12 R13"] * 3)
    assert (state.totals[0], state.hand, len(state.lines[0])) == (303, before.hand, 1)


def test_an_invalid_or_pairs_opening_in_rounds_is_refused_at_no_cost():
    state = start("101-rounds", f"{OPENING} R1 R1")
    assert refusal(state, "lay run R11 R12 B13").code == "invalid_meld"
    assert str(refusal(state, "lay pair R1 R1")) == "You need 5 pairs to open, not 1."


@pytest.mark.parametrize(
    ("meld", "reason"),
    [
        ("set R7 R7 B7", "red 7 would be there twice"),
        ("set R7 B7 B6", "blue 6 cannot go with red 7"),
        ("set R7 B7 K7 Y8 Y8", "four tiles at most"),
        ("run R7 B6 B7", "one colour"),
        ("run B7 B6 B5", "blue 6 is out of place"),
        ("run B6 B7", "three tiles or more"),
        ("run Y8 R1 R2", "below 1"),
        ("run Y12 Y13 Y1", "past 13"),
        ("run B6 B7 F", "one colour"),
        ("pair R7 B7", "same colour and number"),
        ("pair R7 R7 Y8", "two tiles"),
        ("run B5 B5 B6", "another blue 5"),
    ],
)
def test_an_invalid_meld_is_refused_with_its_reason(meld, reason):
    state = holding(opened(""), "R7 R7 B7 K7 B6 B5 R1 R2 Y12 Y13 Y1 F Y8 Y8")
    assert reason in str(refusal(state, f"lay {meld}"))


def test_a_colour_cannot_be_added_twice_to_a_set_that_holds_an_okey():
    state = play(opened("R7 R7 B7 K7 Y8 Y8"), "lay set R7 B7 Y8")
    assert "red 7 would be there twice" in str(refusal(state, "add 3 R7"))
    assert "four tiles at most" in str(refusal(play(state, "add 3 K7"), "add 3 Y8"))


def test_a_real_tile_finds_its_own_end_and_only_an_okey_is_asked():
    state = play(opened("B4 B5 B6 B7 B8 Y8"), "lay run B5 B6 B7")
    assert table(play(state, "add 3 B4"))[3] == "B4 B5 B6 B7"
    assert table(play(state, "add 3 B8"))[3] == table(play(state, "add 3 B8 low"))[3] == "B5 B6 B7 B8"
    assert refusal(state, "add 3 Y8").code == "end_needed"
    assert table(play(state, "add 3 Y8 low"))[3] == "Y8 B5 B6 B7"
    assert table(play(state, "add 3 Y8 high"))[3] == "B5 B6 B7 Y8"
    offered = {(add["tile"], add["end"]) for add in seen(state)["legal"]["adds"] if add["meld"] == 3}
    assert offered == {("B4", "low"), ("B8", "high"), ("Y8", "low"), ("Y8", "high")}


@pytest.mark.parametrize("number", [-1, 3, 10**60])
def test_a_meld_that_is_not_on_the_table_is_refused(number):
    assert refusal(opened("R10"), f"add {number} R10").code == "no_such_meld"


def test_an_okey_shows_what_it_stands_for():
    state = play(opened("Y9 Y10 R5 B5 Y8 Y8"), "lay run Y8 Y9 Y10 / set R5 Y8 B5")
    run, three = seen(state)["melds"][3:]
    assert (run["stands_for"], run["points"]) == ([["F"], None, None], 27)
    assert (three["stands_for"], three["points"]) == ([None, ["Y5", "K5"], None], 15)


def test_okeys_come_out_of_a_run_one_at_a_time_or_together():
    state = play(opened("B4 B5 B6 Y8 Y8"), "lay run Y8 B5 Y8")
    assert table(play(state, "swap 3 B6"))[3] == "Y8 B5 B6"
    assert play(state, "swap 3 B6 B4").hand.rack[-2:] == ("Y8", "Y8")
    assert refusal(state, "swap 3 B5").code == "wrong_swap"
    assert refusal(state, "swap 0 B4").code == "no_okey"


def test_completing_a_set_frees_both_its_okeys():
    state = play(opened("R5 B5 K5 Y5 Y8 Y8"), "lay set R5 Y8 Y8", "swap 3 B5 K5 Y5")
    assert (table(state)[3], state.hand.rack.count("Y8")) == ("R5 B5 K5 Y5", 2)


def test_two_okeys_laid_as_a_pair_stand_for_their_own_face():
    state = play(start("101", f"{FIVE_PAIRS} Y8 Y8 F"), LAY_FIVE_PAIRS, "lay pair Y8 Y8")
    assert seen(state)["legal"]["swaps"] == [{"meld": 5, "tiles": ["F"]}]
    assert table(play(state, "swap 5 F"))[5] == "F Y8"
    assert "to a pair" in str(refusal(state, "add 5 F"))


def test_a_seat_open_with_runs_may_lay_pairs_once_somebody_has_opened_with_them():
    state = start("101", f"{FIVE_PAIRS} Y1", f"{OPENING} K5 K5")
    state = play(state, LAY_FIVE_PAIRS, "discard Y1", "draw", LAY_OPENING)
    assert seen(state)["legal"]["lay"] == ["melds", "pairs"]
    assert table(play(state, "lay pair K5 K5"))[-1] == "K5 K5"


def test_the_two_bars_rise_separately_and_only_with_an_opening():
    state = opened("Y1 Y2 Y3", rising=True)
    assert seen(play(state, "lay run Y1 Y2 Y3"))["bar"] == {"points": 109, "pairs": 5}
    assert seen(play(start("101", FIVE_PAIRS, rising=True), LAY_FIVE_PAIRS))["bar"] == {
        "points": 101,
        "pairs": 6,
    }


def test_putting_back_undoes_the_whole_turn_and_forces_a_draw():
    before = play(start("101", "R10", f"{OPENING} Y8", rising=True), "discard R10")
    state = play(before, "take", LAY_OPENING, "add 1 Y8 low", "put_back")
    assert state.hand._replace(turn=None) == before.hand._replace(turn=None)
    assert (seen(state)["bar"]["points"], seen(state)["legal"]["take"]) == (101, False)


def test_laying_the_tiles_that_a_taken_tile_needed_leaves_only_put_back():
    state = holding(play(start("101", "Y3"), "discard Y3"), f"{OPENING} Y1 Y2 R2 B2")
    state = play(state, "take", LAY_OPENING, "lay set Y2 R2 B2")
    legal = seen(state)["legal"]
    assert (legal["put_back"], legal["discard"], legal["adds"], legal["finish"]) == (True, False, [], [])
    assert table(play(state, "put_back", "draw")) == []


def test_putting_back_does_not_undo_a_penalty():
    state = play(
        start("101-rounds", "R10", OPENING), "discard R10", "take", "lay run R10 R11 R12", "put_back"
    )
    assert state.totals == (0, 101, 0, 0)


def test_a_tile_that_has_reached_the_table_cannot_be_put_back():
    state = play(start("101", "R10", OPENING), "discard R10", "take", LAY_OPENING, "add 0 R10")
    assert refusal(state, "put_back").code == "nothing_owed"


def test_one_discard_costs_101_at_most():
    state = holding(opened(""), "Y8 R10 Y1")
    assert (seen(state)["playable"], seen(state)["costly"]) == (["Y8", "R10"], ["Y8", "R10"])
    assert [play(state, f"discard {tile}").totals[0] for tile in ("Y8", "R10", "Y1")] == [101, 101, 0]


def test_a_tile_that_only_swaps_an_okey_is_no_penalty():
    state = play(opened("B4 B5 B6 Y8"), "lay run B4 Y8 B6")
    assert play(state, "discard B5").totals[0] == 0


def test_the_finishing_tile_is_exempt_from_the_penalty():
    state = holding(opened(""), "R10")
    assert (seen(state)["costly"], seen(state)["legal"]["finish"], seen(state)["legal"]["adds"]) == (
        [],
        ["R10"],
        [],
    )
    assert play(state, "discard R10").totals == (-202, 404, 404, 404)


def test_a_finish_in_a_later_turn_is_not_in_one_go():
    state = play(pass_turns(play(opened("Y1", stock="Y2 Y3 Y4"), "discard Y1"), 3), "draw")
    result = play(holding(state, "Y2"), "discard Y2").result
    assert (result.finish.in_one_go, result.points) == (False, (-101, 202, 202, 202))


def test_the_sheet_spells_out_each_multiplier():
    result = replay(case("101--finish-pairs-okey-last")).result.to_dict()
    assert result["lines"][3] == [
        {"reason": "finished", "points": -404, "base": -101, "doubled": ["okey", "pairs"]}
    ]
    assert result["lines"][1] == [
        {"reason": "rack", "points": 464, "base": 58, "doubled": ["own_pairs", "okey", "pairs"]}
    ]
    assert [rack is None for rack in result["racks"]] == [False, False, True, True]


def test_with_no_finisher_rounds_reveals_only_the_okeys():
    assert replay(case("101-rounds--stock-runs-out")).result.racks == (("Y8",), ("Y8",), None, None)


def test_101_ends_after_the_hand_in_which_a_total_reaches_the_target():
    state = play(holding(opened("", target=404), "Y1"), "discard Y1")
    assert (state.phase, state.winners, state.places) == ("over", (0,), (1, 2, 2, 2))
    assert play(holding(opened("", target=405), "Y1"), "discard Y1").phase == "between"


def test_51_has_no_discard_penalty():
    state = opened("Y8", "51")
    assert (seen(state)["costly"], play(state, "discard Y8").totals[0]) == ([], 0)


def test_a_closed_finish_in_51_does_not_wrap():
    state = start("51", "R1 R2 R3 B5 B6 B7 K9 Y9 R9 B9 K11 K12 K13 K1 Y3")
    assert refusal(state, "finish Y3").code == "not_complete"


def test_open_games_have_no_show_and_101_no_closed_finish():
    state = start("101", "Y7")
    assert (refusal(state, "show").code, refusal(state, "finish Y7").code) == ("cannot_show", "cannot_finish")
