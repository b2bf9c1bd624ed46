"""The moves that show Easy's and Hard's style. `benchmarks.bots` measures their strength."""

from dataclasses import replace
from random import Random

import pytest

from rules_engine import (
    PRESETS,
    Rules,
    apply,
    choose_move,
    parse_move,
    play_match,
    replay,
    suggest,
    verify,
    view,
)
from rules_engine.bots.hard.plans import plans
from rules_engine.bots.hard.reading import Reading
from rules_engine.distance import distance
from rules_engine.state import with_item

from .positions import LAY_OPENING, OPENING, holding, play, start

ELEVEN = "R1 R2 R3 B5 B6 B7 K9 Y9 R9 B9 R4"


def chosen(state, level="hard", seed=0):
    return choose_move(view(state, state.turn), level, seed)


def after_turn(state, level="hard"):
    seat = state.turn
    while state.turn == seat:
        state = apply(state, chosen(state, level)).state
    return state


def with_pile(state, seat, tiles):
    return state.with_hand(state.hand._replace(piles=with_item(state.hand.piles, seat, tuple(tiles.split()))))


def opened(rack, preset="101"):
    return holding(play(start(preset, OPENING), LAY_OPENING), rack)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_level_plays_legally_and_a_seed_fixes_the_record(preset):
    rules, levels = Rules.from_dict({"preset": preset, "hands": 1}), ["hard", "easy", "hard", "medium"]
    record = play_match(rules, levels, 2).record
    assert verify(record).ok
    assert play_match(rules, levels, 2).record == record


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("level", ["easy", "hard"])
def test_shuffling_the_tiles_that_a_bot_cannot_see_never_changes_its_move(preset, level):
    record = play_match(Rules.from_dict({"preset": preset, "hands": 1}), ["medium"] * 4, 4).record
    (hand,) = record["hands"]
    dealt = {key: hand[key] for key in ("indicator", "racks", "stock")}
    for stop in range(5, len(hand["moves"]), 11):
        part = {"format": 1, "rules": record["rules"], "hands": [dealt | {"moves": hand["moves"][:stop]}]}
        state = replay(part)
        now, seat = state.hand, state.turn
        hidden = [*now.stock, *(tile for other in range(4) if other != seat for tile in now.racks[other])]
        Random(stop).shuffle(hidden)
        racks = [
            own if other == seat else tuple(hidden.pop() for _ in own) for other, own in enumerate(now.racks)
        ]
        shuffled = state.with_hand(now._replace(racks=tuple(racks), stock=tuple(hidden)))
        assert chosen(shuffled, level).to_dict() == suggest(part, level=level, seed=0)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"preset": "classic", "wrap": False, "pairs": False, "show_points": 0},
        {"preset": "canak", "start": 2, "finish_points": 10},
        {"preset": "101", "rising": True},
        {"preset": "51", "rising": False},
    ],
)
def test_four_hard_bots_play_by_a_tables_own_options(options):
    assert verify(play_match(Rules.from_dict(options | {"hands": 1}), ["hard"] * 4, 0).record).ok


def test_hard_keeps_the_couple_whose_tiles_can_still_come():
    state = start("classic", f"{ELEVEN} K3 K4 B11 B12")
    assert chosen(with_pile(state, 2, "K2 K2 K5 K5")).tile in ("K3", "K4")
    assert chosen(with_pile(state, 2, "B10 B10 B13 B13")).tile in ("B11", "B12")


def test_hard_goes_for_pairs_when_they_are_nearer():
    assert chosen(start("classic", "R1 R1 B3 B3 K5 K5 R7 R7 B9 B9 K11 K11 K12 K13 Y2")).tile in (
        "K12",
        "K13",
        "Y2",
    )


def test_hard_does_not_throw_what_goes_with_the_tiles_that_the_next_seat_took():
    state = start("classic", "R1 R2 R3 B5 B6 B7 K9 Y9 R9 B9 R4 R12 R13 K4 Y4")
    for took, near, far in (("K5", "K4", "Y4"), ("Y5", "Y4", "K4")):
        seen = replace(view(state, 0), taken=((), (took,), (), ()))
        assert Reading(seen, 0).danger(near) > Reading(seen, 0).danger(far)


def test_hard_passes_up_a_finish_for_a_full_bowl_but_not_for_an_empty_one():
    state = start("canak", f"{ELEVEN} K3 K4 Y8 Y1")
    assert chosen(state._replace(bowl=0, totals=(2, 2, 2, 2))).name == "finish"
    assert chosen(state._replace(bowl=24, totals=(6, 14, 14, 14))).to_dict()["move"] == "discard"


def test_hard_takes_a_discard_that_finishes_and_leaves_one_that_is_no_use():
    state = start("classic", "K5 Y13", f"{ELEVEN} K3 K4 Y1")
    assert after_turn(play(state, "discard K5")).result.finisher == 1
    assert chosen(play(state, "discard Y13")).name == "draw"


def test_hard_splits_its_tiles_between_adds_and_lays_to_finish_where_medium_does_not():
    state = opened("R10 R9 R8 K8 B8 Y1")
    assert after_turn(state).result.finisher == 0
    assert after_turn(state, "medium").result is None


def test_hard_keeps_an_okey_to_finish_with():
    assert after_turn(opened("B2 B3 B4 Y8")).result.finish.with_okey


def test_hard_sheds_its_points_and_its_okey_when_the_stock_is_out():
    state = opened("Y12 Y11 B1 K3 R5 Y8 R7")
    last = state.with_hand(state.hand._replace(stock=()))
    assert sorted(after_turn(last).hand.racks[0]) == ["B1", "K3", "R5"]


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["101", "51"])
def test_every_plan_is_legal_and_one_finishes_whenever_the_distance_is_0(preset):
    finishes = 0
    for seed in range(6):
        record = play_match(Rules.from_dict({"preset": preset, "hands": 1}), ["medium"] * 4, seed).record
        (hand,) = record["hands"]
        dealt = {key: hand[key] for key in ("indicator", "racks", "stock")}
        state = replay({"format": 1, "rules": record["rules"], "hands": [dealt | {"moves": []}]})
        for move in hand["moves"]:
            seen = view(state, state.turn)
            if seen.drawn:
                found = plans(seen.position)
                for plan in found:
                    after = state
                    for step in plan.moves:
                        after = apply(after, step).state
                    assert sorted(after.hand.rack) == sorted(plan.position.rack)
                if seen.position.opening:
                    can_finish = any(len(plan.position.rack) == 1 for plan in found)
                    assert can_finish == (distance(seen).draws == 0)
                    finishes += can_finish
            state = apply(state, parse_move(move)).state
    assert finishes > 2


def test_easy_does_not_see_the_start_of_a_set():
    state = start("classic", "R1 R2 R3 B5 B6 B7 K3 K4 K5 Y1 Y2 Y3 R12 B12 K9")
    assert chosen(state, "easy").tile in ("R12", "B12")
    assert chosen(state, "medium").tile == "K9"


def test_easy_takes_a_discard_that_only_lies_next_to_a_tile():
    state = play(start("classic", "K4", f"{ELEVEN} K3 Y1 Y12"), "discard K4")
    assert (chosen(state, "easy").name, chosen(state, "medium").name) == ("take", "draw")


def test_easy_sometimes_takes_a_tile_in_101_and_puts_it_back():
    state = holding(play(start("101", "K13"), "discard K13"), OPENING.replace("K13", "Y1 B2"))
    assert chosen(state, "easy").name == "take"
    assert {chosen(play(state, "take"), "easy", seed).name for seed in range(10)} == {"lay", "put_back"}
