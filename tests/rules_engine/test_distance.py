from dataclasses import replace

import pytest

from rules_engine import Rack, Rules, choose_move, play_match, view
from rules_engine.distance import Goal, distance, distances_after_discards, unseen_tiles
from rules_engine.tiles import without

from .positions import COMPLETE, LAY_OPENING, OPENING, holding, play, start


def waiting(state, rack):
    """Seat 0's view of this rack, before it draws."""
    return replace(view(holding(state, rack), 0), drawn=False)


def views_in_play(preset, hands):
    seen = []

    def watch(seat_view, level, seed):
        seen.append(seat_view)
        return choose_move(seat_view, level, seed)

    play_match(Rules.from_dict({"preset": preset, "hands": hands}), ["medium"] * 4, 3, watch)
    return seen


def test_a_complete_rack_needs_no_draw():
    assert distance(waiting(start("classic"), COMPLETE)) == (Goal.FINISH, 0, False, {})


def test_the_helping_tiles_come_with_their_unseen_copies():
    found = distance(waiting(start("classic"), "R1 R2 R3 B5 B6 B7 K9 Y9 R9 B9 Y5 Y6 R13 K2"))
    # Y7 is the indicator, so one copy is left. Y8 is the okey.
    assert (found.draws, found.helping["Y4"], found.helping["Y7"], found.helping["Y8"]) == (2, 2, 1, 2)
    assert "K13" not in found.helping


def test_pairs_count_only_where_the_rules_allow_them():
    rack = "R1 R1 B3 B3 K5 K5 R7 R7 B9 B9 K11 K11 R13 Y2"
    assert distance(waiting(start("classic"), rack)) == (Goal.FINISH, 1, True, {"R13": 1, "Y2": 1, "Y8": 2})
    assert distance(waiting(start("classic", pairs=False), rack)).draws > 3


def test_an_opening_counts_only_tiles_that_reach_the_bar():
    found = distance(waiting(start("101"), "R11 R12 R13 B11 B12 B13 K9 K10"))
    assert found == (Goal.OPEN, 1, False, {"K11": 2, "Y8": 2})


def test_a_seat_that_has_opened_counts_adds_to_the_table():
    opened = play(start("101", OPENING), LAY_OPENING)
    assert distance(waiting(opened, "R10 R9")).draws == 0
    assert distance(waiting(opened, "R9 Y1")) == (Goal.FINISH, 1, False, {"R10": 2, "Y8": 2})


def test_one_draw_from_a_closed_finish_names_the_tiles_with_which_the_solver_finishes():
    checked = 0
    for seen in views_in_play("classic", 3):
        if not seen.drawn and (found := distance(seen)).draws:
            finishing = {tile for tile in unseen_tiles(seen) if Rack((*seen.rack, tile), seen.okey).finish()}
            assert finishing == (set(found.helping) if found.draws == 1 else set())
            checked += found.draws == 1
    assert checked > 5


@pytest.mark.parametrize("preset", ["classic", "101", "51"])
def test_a_tile_helps_exactly_if_drawing_it_shortens_the_distance(preset):
    for seen in [seen for seen in views_in_play(preset, 1) if not seen.drawn][-9::3]:
        found = distance(seen)
        after = {tile: replace(seen, rack=(*seen.rack, tile), drawn=True) for tile in unseen_tiles(seen)}
        assert {tile for tile in after if distance(after[tile]).draws < found.draws} == set(found.helping)


def test_each_discard_has_the_distance_of_the_rack_that_it_leaves():
    seen = view(start("classic"), 0)
    after = distances_after_discards(seen)
    for tile, found in after.items():
        left = distance(replace(seen, rack=without(seen.rack, [tile]), drawn=False))
        assert (found.draws, set(found.helping)) == (left.draws, set(left.helping))
    assert distance(seen).draws == min(found.draws for found in after.values())
