from rules_engine import timeout_moves

from .positions import COMPLETE, LAY_OPENING, OPENING, holding, play, start

ONE_SHORT = "R1 R2 R3 B5 B6 B7 K9 Y9 R9 B9 K10 K11 K12 Y3"


def timed_out(state):
    return [" ".join([move.name, *move.details().values()]) for move in timeout_moves(state)]


def test_the_tile_just_drawn_or_taken_is_discarded():
    state = play(start("classic", "Y5", stock="Y8"), "discard Y5")
    assert timed_out(state) == ["draw", "discard Y8"]
    assert timed_out(play(state, "take")) == ["discard Y5"]


def test_a_starter_discards_the_last_tile_dealt_that_is_not_an_okey():
    assert timed_out(start("classic", "K4 Y8 Y8")) == ["discard K4"]


def test_fifteen_complete_tiles_finish():
    assert timed_out(start("classic", f"Y3 {COMPLETE}")) == ["finish Y3"]


def test_fourteen_complete_tiles_draw_and_finish():
    assert timed_out(play(start("classic", "Y5", COMPLETE, stock="Y1"), "discard Y5")) == [
        "draw",
        "finish Y1",
    ]


def test_a_closed_rack_that_only_the_clocks_draw_completes_is_not_finished():
    state = play(start("classic", "Y5", ONE_SHORT, stock="K13"), "discard Y5")
    assert timed_out(state) == ["draw", "discard K13"]
    assert timed_out(play(state, "draw")) == ["finish Y3"]


def test_an_unused_tile_is_put_back_before_drawing():
    state = play(start("101", "R10", OPENING, stock="Y1"), "discard R10", "take", LAY_OPENING)
    assert timed_out(state) == ["put_back", "draw", "discard Y1"]


def test_the_highest_free_tile_goes_if_the_drawn_one_is_gone_or_would_cost():
    state = play(start("101", "Y1", OPENING, stock="R10"), "discard Y1", "draw", LAY_OPENING)
    state = holding(state, "Y2 Y9 B10 Y8 R10")
    assert timed_out(state) == timed_out(play(state, "add 0 R10")) == ["discard Y9"]


def test_if_every_tile_costs_the_okey_is_kept():
    assert timed_out(holding(play(start("101", OPENING), LAY_OPENING), "Y8 R10")) == ["discard R10"]


def test_a_last_tile_finishes():
    assert timed_out(holding(play(start("101", OPENING), LAY_OPENING), "Y8")) == ["discard Y8"]


def test_a_complete_closed_rack_finishes_in_51():
    assert timed_out(play(start("51", "Y5", ONE_SHORT, stock="K13"), "discard Y5")) == ["draw", "finish Y3"]
