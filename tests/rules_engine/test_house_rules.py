"""The corners of each house rule. Their plain cases are among the records."""

import pytest

from rules_engine import Rules, Unreadable, apply, arrange, dump_state, load_state, timeout_moves, view
from rules_engine.distance import distance
from rules_engine.solver import most_pairs

from .positions import COMPLETE, LAY_OPENING, OPENING, holding, move, play, refusal, seen, start, table

FOUR_PAIRS = "Y10 Y10 Y11 Y11 Y12 Y12 Y13 Y13"
LAY_FOUR_PAIRS = "lay pair Y10 Y10 / pair Y11 Y11 / pair Y12 Y12 / pair Y13 Y13"


def lines(state):
    """Each line of the hand, as its seat, reason and points."""
    scored = state.result.lines if state.result else state.lines
    return [(seat, line.reason, line.points) for seat, own in enumerate(scored) for line in own]


def next_turn(state, rack):
    """The next seat, once it has drawn, holding these tiles instead."""
    return holding(play(state, "draw"), rack)


@pytest.mark.parametrize(
    ("preset", "option"),
    [
        ("101", "rising_partner"),
        ("101", "colours"),
        ("101-teams", "target"),
        ("51", "twin_pair"),
        ("51", "big_opening"),
        ("classic-teams", "feed_penalty"),
    ],
)
def test_another_games_option_is_refused_by_name(preset, option):
    with pytest.raises(Unreadable, match=f"“{option}” is not an option of {preset}"):
        Rules.from_dict({"preset": preset, option: False})


def test_a_big_opening_is_off_at_0_and_else_from_102_to_300():
    assert Rules.from_dict({"preset": "101", "big_opening": 0}) == Rules("101")
    assert [Rules.from_dict({"preset": "101", "big_opening": n})["big_opening"] for n in (102, 300)] == [
        102,
        300,
    ]
    for value in (1, 101, 301, -1, True, False, "150"):
        with pytest.raises(Unreadable, match="big_opening"):
            Rules.from_dict({"preset": "101", "big_opening": value})


def test_a_partners_opening_raises_neither_bar_and_each_seat_is_shown_its_own():
    state = play(start("101-teams", f"{OPENING} Y1", rising=True), LAY_OPENING, "discard Y1")
    state = play(
        next_turn(state, f"{FOUR_PAIRS} Y9 Y9 K1 K2"), f"{LAY_FOUR_PAIRS} / pair Y9 Y9", "discard K1"
    )
    assert [tuple(view(state, seat).bar) for seat in (2, 3, None)] == [(101, 6), (109, 5), (101, 6)]


def test_rising_partner_does_nothing_without_rising():
    state = play(start("101-teams", OPENING, rising_partner=True), LAY_OPENING)
    assert view(state, 2).bar == view(state, 1).bar == (101, 5)


def test_the_finishers_partner_shows_no_rack_and_keeps_its_bonus():
    state = play(start("101-teams", f"{OPENING} Y8 Y1", big_opening=102), LAY_OPENING, "discard Y1")
    state = play(next_turn(state, "K1 K2"), "discard K1")
    state = play(next_turn(state, f"{FOUR_PAIRS} Y9 Y9 K1"), f"{LAY_FOUR_PAIRS} / pair Y9 Y9", "discard K1")
    assert lines(state)[:2] == [(0, "big_opening", -101), (0, "partner_finished", 0)]
    assert (state.result.racks[0], state.totals) == (None, (-303, 808, -303, 808))


@pytest.mark.parametrize(("tile", "own"), [("F", []), ("Y8", [(0, "okey_discard", 101)])])
def test_an_okey_or_a_false_joker_feeds_at_the_okeys_number(tile, own):
    state = start("101", tile, f"{OPENING} Y9 Y10 K1", feed_penalty=True)
    state = play(state, f"discard {tile}", "take", f"{LAY_OPENING} / run {tile} Y9 Y10", "discard K1")
    assert lines(state) == [*own, (0, "fed", 80)]


def test_an_opening_that_does_not_hold_the_taken_tile_is_fed_all_the_same():
    state = play(start("101", "R10", f"{OPENING} K1", feed_penalty=True), "discard R10", "take", LAY_OPENING)
    assert lines(play(state, "add 0 R10", "discard K1")) == [(0, "fed", 100)]


def test_an_opening_made_after_a_put_back_is_not_fed_and_earns_its_bonus_once():
    rules = {"feed_penalty": True, "big_opening": 102, "put_back_penalty": True}
    state = play(
        start("101", "R10", f"{OPENING} K1", **rules), "discard R10", "take", LAY_OPENING, "put_back"
    )
    assert lines(state) == [(1, "put_back", 101)]
    assert lines(play(state, "draw", LAY_OPENING, "discard K1"))[1:] == [(1, "big_opening", -101)]


def test_a_short_opening_neither_feeds_nor_spoils_the_opening_that_follows():
    state = start("101-rounds", "R10", f"{OPENING} K1", feed_penalty=True, big_opening=110)
    state = play(state, "discard R10", "take", "lay run R10 R11 R12")
    assert lines(play(state, "put_back", "draw", "discard K1")) == [(1, "short_opening", 101)]
    state = play(state, LAY_OPENING.replace("R11", "R10 R11"), "discard K1")
    assert lines(state) == [(0, "fed", 100), (1, "short_opening", 101), (1, "big_opening", -101)]


def test_what_is_due_is_told_with_a_finishing_discard_and_is_not_multiplied():
    state = play(start("101", "R10", feed_penalty=True, big_opening=110), "discard R10")
    state = play(holding(state, f"{OPENING} Y8"), "take", LAY_OPENING.replace("R11", "R10 R11"))
    assert load_state(dump_state(state)) == state
    state, events = apply(state, move(1, "discard Y8"))
    assert [event.name for event in events] == ["discard", "penalty", "bonus", "hand_over"]
    assert state.totals == (100 + 808, -101 - 404, 808, 808)


def test_pairs_are_big_by_their_number_alone():
    state = start("101", f"{FOUR_PAIRS} R13 R13 K1", big_opening=102)
    assert lines(play(state, f"{LAY_FOUR_PAIRS} / pair R13 R13", "discard K1")) == []


def test_a_time_out_pays_for_the_put_back_that_it_makes():
    state = play(start("101", "R10", OPENING, put_back_penalty=True), "discard R10", "take")
    for each in timeout_moves(state):
        state = apply(state, each).state
    assert lines(state) == [(1, "put_back", 101)]


def two_okeys(preset, meld, add):
    """Seat 0 has laid meld 3 with one okey, seat 1 has added the other, and seat 2 is open."""
    state = holding(start(preset, swap_penalty=True), f"{OPENING} {meld.partition(' ')[2]} K1 K2")
    state = play(state, f"{LAY_OPENING} / {meld}", "discard K1")
    state = play(next_turn(state, f"{OPENING} Y8 K1 K2"), LAY_OPENING, add, "discard K1")
    rack = f"{FOUR_PAIRS} Y9 Y9 B3 B5 B7 K4 R4 K2 Y1"
    return load_state(dump_state(play(next_turn(state, rack), f"{LAY_FOUR_PAIRS} / pair Y9 Y9")))


@pytest.mark.parametrize(
    ("preset", "meld", "add", "swaps", "payers"),
    [
        ("101", "run B4 Y8 B6", "add 3 Y8 low", ["B3"], [1]),
        ("101", "run B4 Y8 B6", "add 3 Y8 low", ["B5"], [0]),
        ("101", "run B4 Y8 B6", "add 3 Y8 high", ["B5", "B7"], [0, 1]),
        ("101", "run B4 Y8 B6", "add 3 Y8 high", ["B7 B5"], [0, 1]),
        ("101", "set B4 Y4 Y8", "add 3 Y8", ["K4 R4"], [0, 1]),
        ("101-teams", "set B4 Y4 Y8", "add 3 Y8", ["K4 R4"], [1]),
    ],
)
def test_each_okey_swapped_out_costs_the_seat_that_put_it_there(preset, meld, add, swaps, payers):
    state = play(two_okeys(preset, meld, add), *(f"swap 3 {tiles}" for tiles in swaps))
    assert lines(state) == []
    assert lines(play(state, "discard Y1")) == [(seat, "okey_swapped", 101) for seat in payers]


def test_an_okey_that_is_laid_again_belongs_to_the_seat_that_laid_it_again():
    state = play(two_okeys("101", "run B4 Y8 B6", "add 3 Y8 low"), "swap 3 B3", "add 3 Y8 high")
    assert state.hand.melds[3].okey_seats("Y8") == [0, 2]


def test_the_add_limit_counts_okeys_but_no_swap_and_starts_afresh_each_turn():
    state = holding(start("101", add_limit=True), f"{OPENING} R10 Y8 R9 R8 K1 K2")
    state = play(state, LAY_OPENING, "add 0 R10", "add 0 Y8 low", "swap 0 R9")
    state = load_state(dump_state(state))
    assert refusal(state, "add 0 R8").code == refusal(state, "add 0 Y8 low").code == "add_limit"
    assert [add["meld"] for add in seen(state)["legal"]["adds"]] == [1, 2]
    state = play(next_turn(play(state, "discard K1"), f"{OPENING} R8 K1"), LAY_OPENING, "add 0 R8")
    assert table(state)[0] == "R8 R9 R10 R11 R12 R13"


@pytest.mark.parametrize("add_limit", [False, True])
def test_a_tile_beyond_the_add_limit_has_no_use(add_limit):
    state = play(start("101", f"{OPENING} R8", add_limit=add_limit), LAY_OPENING, "discard R8")
    state = holding(state, "Y1 Y1 Y3 Y3 B2 B2 B5 B5 K4 K4 R9 R10 K1")
    assert seen(state)["legal"]["take"] is not add_limit


@pytest.mark.parametrize("twin_pair", [False, True])
@pytest.mark.parametrize(("thrown", "held"), [("K3", "Y7"), ("Y7", "K3")])
def test_the_twin_gives_a_taken_tile_a_use(thrown, held, twin_pair):
    state = play(start("101", thrown, twin_pair=twin_pair), f"discard {thrown}")
    assert seen(holding(state, f"{FOUR_PAIRS} {held} K1"))["legal"]["take"] is twin_pair


def test_an_okey_beside_the_twin_stands_for_the_twin_and_so_stays():
    state = holding(start("101", twin_pair=True), f"{FOUR_PAIRS} Y7 Y8 F K1")
    state = play(state, f"{LAY_FOUR_PAIRS} / pair Y8 Y7")
    assert seen(state)["melds"][4]["stands_for"] == [["Y7"], None]
    assert refusal(state, "swap 4 F").code == "wrong_swap"


def test_the_twin_is_wild_in_a_pair_only():
    state = holding(start("101", twin_pair=True), f"{OPENING} Y7 K1 K2 K5")
    assert refusal(state, f"{LAY_OPENING} / run K1 K2 Y7").code == "invalid_meld"
    assert refusal(state, "lay pair Y7 K1 K2").code == refusal(state, "lay pair K1 K2").code == "invalid_meld"


@pytest.mark.parametrize(
    ("rack", "pairs"),
    [
        ("Y7 K1", ["K1 Y7"]),
        ("Y7 Y8 K1", ["K1 Y7"]),
        ("Y7 Y8 Y8", ["Y7 Y8"]),
        ("Y7 Y8 Y8 F", ["F Y7", "Y8 Y8"]),
        ("Y7 Y8 K1 K2 R5 R5", ["R5 R5", "K2 Y7", "K1 Y8"]),
    ],
)
def test_the_most_pairs_spend_the_twin_before_an_okey(rack, pairs):
    assert list(map(str, most_pairs(tuple(rack.split()), "Y8", "Y7"))) == pairs


def test_sorting_and_the_distance_count_the_twin():
    own = view(holding(start("101", twin_pair=True), f"{FOUR_PAIRS} Y7 K1 R3"), 0)
    assert (arrange(own, "pairs").rest, distance(own).draws) == (("K1",), 0)
    own = view(holding(start("101", twin_pair=True), f"{FOUR_PAIRS} K1 R3 B5"), 0)
    assert distance(own).helping["Y7"] == 1


def test_a_seat_is_told_what_its_next_move_could_cost():
    rules = {"feed_penalty": True, "swap_penalty": True, "put_back_penalty": True}
    state = start("101", "R10", **rules)
    assert seen(holding(state, "R10 F"))["risks"] == {"feed": {"R10": [100, 200], "F": [80, 160]}}
    state = play(holding(play(state, "discard R10"), f"{OPENING} Y8"), "take")
    assert {"put_back": 101, "okey": 101}.items() < seen(state)["risks"].items()
    assert view(state, 0).risks == seen(start("101", rising=True))["risks"] == {}


@pytest.mark.parametrize(("indicator", "points"), [("K7", -4), ("R7", -4), ("B7", -2)])
def test_a_red_or_black_indicator_doubles_a_finish_once_for_a_team(indicator, points):
    state = start("classic-teams", f"{COMPLETE} Y3", colours=True)
    state = play(state.with_hand(state.hand._replace(indicator=indicator)), "finish Y3")
    assert state.result.points == (0, points, 0, points)
