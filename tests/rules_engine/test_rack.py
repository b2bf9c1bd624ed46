import pytest

from rules_engine import Rack


def test_tiles_are_read_in_either_case_with_spaces_or_commas():
    assert Rack.parse(" r1,R2, k13\tf ", indicator="y7") == Rack.parse(["R1", "R2", "K13", "F"], "Y7")


@pytest.mark.parametrize(
    ("text", "indicator", "named"),
    [
        ("R1 R14", "Y7", "R14"),
        ("G3", "Y7", "G3"),
        ("R0", "Y7", "R0"),
        ("R1 R1 r1", "Y7", "R1"),
        ("Y7 Y7", "Y7", "Y7"),
        ("F F F", "Y7", "F"),
        ("R1", "F", "F"),
        ("R1", "Z9", "Z9"),
    ],
)
def test_a_bad_tile_is_named(text, indicator, named):
    with pytest.raises(ValueError, match=named):
        Rack.parse(text, indicator)


def test_a_rack_past_22_tiles_is_refused():
    with pytest.raises(ValueError, match="not 24"):
        Rack.parse([f"{colour}{number}" for colour in "RB" for number in range(1, 13)], "Y7")


def test_a_finish_needs_15_tiles():
    with pytest.raises(ValueError, match="not 3"):
        Rack.parse("R1 R2 R3", "Y7").finish()


def test_after_13_the_okey_is_1():
    assert Rack.parse("R1 K5 K6", indicator="R13").best_melds().points == 18


def test_a_false_joker_plays_as_the_okeys_face_and_is_not_wild():
    assert Rack.parse("Y6 Y7 F", "Y7").best_melds().points == 21
    assert Rack.parse("R6 R7 F", "Y7").best_melds().points == 0


def test_an_okey_replaces_a_held_tile_to_free_it_for_another_meld():
    layout = Rack.parse("R9 R10 R11 R12 R13 B11 K11 Y8", "Y7").best_melds()
    assert layout.points == 55 + 33


def test_an_empty_rack_has_no_melds():
    rack = Rack.parse("", "Y7")
    assert (rack.best_melds(), rack.best_pairs()) == (((), 0), ())


def test_a_run_wraps_to_1_and_no_further():
    rest = "R1 R2 R3 B5 B6 B7 K9 Y9 R9 B9"
    assert Rack.parse(f"{rest} K11 K12 K13 K1 Y3", "Y7").finish().discard == "Y3"
    assert Rack.parse(f"{rest} K11 K12 K13 K1 Y3", "Y7").finish(wrap=False) is None
    assert Rack.parse(f"{rest} K12 K13 K1 K2 Y3", "Y7").finish() is None


def test_one_run_can_hold_all_fourteen_tiles():
    run = " ".join(f"R{number}" for number in range(1, 14))
    assert Rack.parse(f"{run} R1 K5", "Y7").finish().discard == "K5"


def test_five_melds_of_three_do_not_finish():
    assert Rack.parse("R1 R2 R3 B5 B6 B7 K9 Y9 R9 K11 K12 K13 Y1 Y2 Y3", "Y7").finish() is None


def test_a_rack_that_reads_both_ways_finishes_as_pairs():
    rack = Rack.parse("R1 R2 R3 R4 R1 R2 R3 R4 B5 B6 B7 B5 B6 B7 K9", "Y7")
    assert rack.finish().is_pairs
    assert not rack.finish(pairs=False).is_pairs


def test_two_okeys_and_five_twins_finish_as_pairs():
    finish = Rack.parse("R1 R1 R5 R5 B2 B2 B9 B9 K4 K4 K13 Y11 Y2 Y8 Y8", "Y7").finish()
    assert (finish.is_pairs, finish.with_okey) == (True, False)


def test_throwing_the_okey_is_preferred_to_pairs_at_the_same_score():
    rack = Rack.parse("R1 R2 R3 R1 R2 R3 B5 B6 B7 B5 B6 B7 B8 B4 Y8", "Y7")
    assert rack.finish_with("B4").is_pairs
    assert rack.finish().with_okey
