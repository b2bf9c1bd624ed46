"""Hard on set positions, each with and without the rule or the score that should change its mind."""

import pytest

from rules_engine import PRESETS, Rules, Step, apply, choose_move, play_match, verify, view
from rules_engine.bots.hard.prospects import prospects
from rules_engine.bots.hard.stakes import stakes
from rules_engine.review.course import Course
from rules_engine.review.findings import Fault, review_hand
from rules_engine.scoring import Reason
from rules_engine.state import Opening, with_item

from .positions import LAY_OPENING, OPENING, all_house_rules, holding, play, start

# Thirteen tiles that make no meld, with each other or with `OPENING`.
LOOSE = "R1 R4 R7 Y2 Y5 Y9 B3 B6 B8 K1 K4 K7 Y6"


def turn(state):
    """The states and the moves of Hard's turn."""
    states, moves = [state], []
    while states[-1].turn == state.turn:
        moves.append(choose_move(view(states[-1], state.turn), "hard", 0))
        states.append(apply(states[-1], moves[-1]).state)
    return states, moves


def after_turn(state):
    return turn(state)[0][-1]


def with_stock(state, size):
    hand = state.hand
    return state.with_hand(hand._replace(stock=hand.stock[:size], discards=len(hand.stock) - size))


def on_the_last_hand(state, *totals):
    return state.with_hand(state.hand._replace(number=state.rules["hands"] - 1))._replace(totals=totals)


def nearly_out(state, seat):
    hand = state.hand
    racks, opened = with_item(hand.racks, seat, hand.racks[seat][:2]), Opening(False, 101)
    return state.with_hand(hand._replace(racks=racks, opened=with_item(hand.opened, seat, opened)))


def opened(preset, rack, **options):
    return holding(play(start(preset, OPENING, **options), LAY_OPENING), rack)


def opens(state, stock):
    return after_turn(with_stock(state, stock)).hand.opened[0] is not None


def reasons(state):
    return [line.reason for line in (state.result.lines if state.result else state.lines)[0]]


@pytest.mark.parametrize("preset", PRESETS)
def test_hard_plays_every_game_under_all_its_house_rules_and_a_seed_fixes_the_record(preset):
    options = all_house_rules(preset) | {"preset": preset, "hands": 1}
    rules = Rules.from_dict(options | {"rising": True} if PRESETS[preset].is_open else options)
    record = play_match(rules, ["hard", "medium"] * 2, 1).record
    assert verify(record).ok
    assert play_match(rules, ["hard", "medium"] * 2, 1).record == record


def test_hard_breaks_a_low_couple_where_feeding_costs_unless_the_next_seat_is_open():
    plain, costly = (opened("101", "Y12 B2 B3 K4 R4", feed_penalty=on) for on in (False, True))
    thrown = [turn(with_stock(state, 7))[1][-1].tile for state in (plain, costly, nearly_out(costly, 1))]
    assert thrown == ["Y12", "B2", "Y12"]


def test_hard_waits_for_a_big_opening_that_is_near_but_not_with_the_stock_nearly_gone():
    rack = f"{OPENING} Y11 Y12 Y13 R1 R4 R7 Y2 Y5 B3 B6 B8 K1 K4"
    plain, near, far = (nearly_out(start("101", rack, big_opening=least), 2) for least in (0, 151, 300))
    assert [opens(state, 11) for state in (plain, near, far)] == [True, False, True]
    assert opens(near, 2)


def test_hard_lays_its_okey_at_once_when_that_makes_the_opening_big():
    rack = f"{OPENING} R4 R5 R6 B2 B3 B4 Y12 Y13 Y8 K2 K3 Y1 Y4"
    plain, big = (nearly_out(start("101", rack, big_opening=least), 2) for least in (0, 151))
    assert not opens(plain, 5)
    assert reasons(after_turn(with_stock(big, 5))) == [Reason.BIG_OPENING]


def test_hard_keeps_its_okey_off_the_table_where_losing_it_costs():
    plain, costly = (
        with_stock(opened("101", "Y11 Y12 Y8 B2 K5", swap_penalty=on), 11) for on in (False, True)
    )
    assert ["Y8" in after_turn(state).hand.racks[0] for state in (plain, costly)] == [False, True]


def test_hard_opens_with_four_pairs_and_the_twin():
    rack = "R1 R1 B3 B3 K5 K5 R9 R9 Y7 K13 B11 Y2"
    plain, twinned = (with_stock(holding(start("101", twin_pair=on), rack), 2) for on in (False, True))
    assert after_turn(plain).hand.opened[0] is None
    assert after_turn(twinned).hand.opened[0] == Opening(True, 5)


def test_hard_adds_no_more_to_a_run_than_the_limit():
    def left(**options):
        state = opened("101", "R10 R9 R8 Y1", **options)
        by_pairs = state.with_hand(state.hand._replace(opened=(Opening(True, 5), None, None, None)))
        return after_turn(by_pairs).hand.racks[0]

    assert left() == ()
    assert left(add_limit=True) != ()


def test_hard_lays_more_when_its_partner_is_nearly_out_than_when_a_rival_is():
    def melds(preset, seat):
        state = nearly_out(opened(preset, "B2 B3 B4 Y3 Y4 Y5 R2 K6 Y1"), seat)
        return len(after_turn(with_stock(state, 7)).hand.melds)

    assert melds("101-teams", 2) > max(melds("101-teams", 3), melds("101", 2))


def test_a_partners_penalty_costs_what_ones_own_does():
    alone, paired = (prospects(Rules(preset), 0, (0,) * 4, (None,) * 4) for preset in ("101", "101-teams"))
    assert paired.price(2, 101) == paired.price(0, 101) < 0 < alone.price(2, 101)


@pytest.mark.parametrize("preset", ["101", "101-rounds"])
def test_ahead_on_the_last_hand_hard_opens_at_once_where_it_would_have_waited(preset):
    state = nearly_out(start(preset, f"{OPENING} {LOOSE}", hands=5), 2)
    ahead, behind = on_the_last_hand(state, 300, 480, 480, 480), on_the_last_hand(state, 600, 300, 600, 600)
    assert [opens(each, 15) for each in (state, ahead, behind)] == [False, True, False]


def test_hard_passes_up_a_finish_that_loses_the_match_and_the_review_does_not_fault_that():
    state = nearly_out(opened("101", "Y8 R10 K1", hands=5), 2)
    for behind in (100, 800):
        assert after_turn(on_the_last_hand(state, 100 + behind, 100, 900, 900)).result.finisher == 0
    states, moves = turn(on_the_last_hand(state, 500, 100, 900, 900))
    assert "Y8" in states[-1].hand.racks[0]
    findings = review_hand(Course(tuple(Step(each, ()) for each in states), tuple(moves)), 0)
    assert Fault.MISSED_FINISH not in [finding.fault for finding in findings]


def test_a_red_or_black_indicator_raises_the_stakes_where_colours_count():
    def pairs_are_worth(indicator, **options):
        state = start("classic", hands=1, **options)._replace(totals=(14, 20, 20, 20))
        return stakes(view(state.with_hand(state.hand._replace(indicator=indicator)), 0), 0).pairs

    assert pairs_are_worth("R7", colours=True) > 2 * pairs_are_worth("R7")
    assert pairs_are_worth("Y7", colours=True) == pairs_are_worth("Y7")
