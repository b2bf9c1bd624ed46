from random import Random

import pytest

from rules_engine import (
    PRESETS,
    Rules,
    Step,
    apply,
    begin_hand,
    choose_move,
    deal_hand,
    new_match,
    parse_move,
    play_match,
    view,
)
from rules_engine.distance import distance
from rules_engine.moves import Discard, Draw
from rules_engine.review.chances import way_to_finish
from rules_engine.review.course import Course, courses
from rules_engine.review.findings import Fault, review_hand
from rules_engine.review.hints import hint
from tests.rules_engine.positions import (
    COMPLETE,
    LAY_OPENING,
    OPENING,
    holding,
    move,
    pass_turns,
    play,
    start,
)

# Eleven tiles in melds, R5 R6 waiting for a third, and two that go with nothing.
WAITING = "B1 B2 B3 K9 Y9 R9 B9 K10 K11 K12 K13 R5 R6 Y2 Y12"
SCATTERED = "R1 R4 R7 Y2 Y5 Y11 B3 B6 B9 K1 K4 K7 Y13"


def course(state, *texts):
    steps, moves = [Step(state, ())], []
    for text in texts:
        moves.append(move(steps[-1].state.turn, text))
        steps.append(apply(steps[-1].state, moves[-1]))
    return Course(tuple(steps), tuple(moves))


def found(state, *texts, seat=0):
    return [finding.to_dict() for finding in review_hand(course(state, *texts), seat)]


def only(state, *texts, seat=0):
    (finding,) = found(state, *texts, seat=seat)
    return finding


def names(finding):
    return [step["move"] for step in finding["better"]]


def test_a_finish_in_hand_that_was_not_made_is_found():
    finding = only(start("classic", f"{COMPLETE} Y1"), "discard Y1")
    assert (finding["fault"], finding["move"], finding["on_offer"]) == ("missed_finish", 0, None)
    assert finding["better"] == [{"seat": 0, "move": "finish", "tile": "Y1"}]


def test_a_finish_that_was_made_is_no_fault():
    assert found(start("classic", f"{COMPLETE} Y1"), "finish Y1") == []


def test_drawing_when_the_discard_would_finish_is_a_missed_finish():
    state = start("classic", "R3", COMPLETE.replace("R3", "Y1"), stock="Y4")
    finding = only(state, "discard R3", "draw", "discard Y4", seat=1)
    assert (finding["fault"], finding["move"], finding["on_offer"]) == ("missed_finish", 1, "R3")
    assert names(finding) == ["take", "finish"]


def test_a_finishing_tile_that_lay_in_the_stock_is_not_held_against_a_take():
    state = start("classic", "Y4", COMPLETE.replace("R3", "Y12"), stock="R3")
    assert found(state, "discard Y4", "take", "discard Y4", seat=1) == []


def test_a_way_out_by_laying_and_adding_is_a_missed_finish():
    state = holding(play(start("101", OPENING), LAY_OPENING), "R10 R9 B1 B2 B3 Y2")
    finding = only(state, "discard Y2")
    assert finding["fault"] == "missed_finish"
    assert sorted(names(finding)) == ["add", "add", "discard", "lay"]


def test_a_rack_that_reaches_the_bar_and_does_not_open_is_found():
    finding = only(start("101", f"{OPENING} {SCATTERED}"), "discard R1")
    assert (finding["fault"], finding["bar"], finding["by_pairs"]) == ("missed_opening", 101, False)
    assert finding["value"] >= 108
    assert names(finding) == ["lay"]


def test_discarding_a_playable_tile_is_a_needless_penalty_and_adding_it_is_better():
    state = holding(play(start("101", OPENING), LAY_OPENING), "R10 Y2 B5 K7")
    finding = only(state, "discard R10")
    assert (finding["fault"], finding["reason"], finding["points"]) == (
        "needless_penalty",
        "playable_discard",
        101,
    )
    assert names(finding) == ["add", "discard"]


def test_a_short_opening_is_a_needless_penalty():
    state = start("101-rounds", f"R11 R12 R13 Y1 Y4 K2 K6 B2 B8 {SCATTERED}")
    finding = found(state, "lay run R11 R12 R13", "lay run R11 R12 R13", "discard Y1")[0]
    assert (finding["reason"], finding["value"], finding["bar"], finding["move"]) == (
        "short_opening",
        36,
        101,
        0,
    )


def test_breaking_a_meld_leaves_the_rack_further_away():
    finding = only(start("classic", WAITING), "discard B2")
    assert finding["fault"] == "weak_discard"
    assert (finding["best"]["draws"], finding["chosen"]["draws"]) == (1, 2)
    assert finding["best"]["helping"] == ["R4", "R7", "Y8"]
    assert finding["best"]["live"] == 6


def test_a_discard_as_good_as_the_best_is_no_fault():
    assert found(start("classic", WAITING), "discard Y2") == []
    assert found(start("classic", WAITING), "discard Y12") == []


def test_at_one_distance_far_fewer_helping_tiles_are_a_fault():
    finding = only(start("classic", "B3 B4 B5 B6 B7 K1 K2 K3 R9 R10 R11 R12 R13 Y4 Y5"), "discard B3")
    assert (finding["fault"], finding["best"]["draws"], finding["chosen"]["draws"]) == ("weak_discard", 1, 1)
    assert (finding["best"]["live"], finding["chosen"]["live"]) == (16, 10)


def test_at_one_distance_a_few_fewer_helping_tiles_are_let_pass():
    state = start("classic", "B1 B2 B3 B4 K9 K10 K11 K12 K13 Y1 Y2 Y3 R5 R6 R8")
    assert found(state, "discard R5") == []


def test_turns_made_by_the_clock_or_a_bot_and_other_seats_turns_are_passed_over():
    played = course(start("classic", f"{COMPLETE} Y1"), "discard Y1")
    assert review_hand(played, 0, not_chosen={0}) == []
    assert review_hand(played, 1) == []


def careless_hand(preset, seed):
    """Medium, but for seat 0, which half the time draws or discards without looking."""
    rules, random = Rules.from_dict({"preset": preset}), Random(seed)
    steps, moves = [begin_hand(new_match(rules), deal_hand(rules, bytes([seed] * 32), [""] * 4, 0))], []
    while (seat := steps[-1].state.turn) is not None:
        seen = view(steps[-1].state, seat)
        moves.append(choose_move(seen, "medium", seed))
        if seat == 0 and not seen.owed and random.random() < 0.5:
            moves[-1] = Discard(0, random.choice(seen.rack)) if seen.drawn else Draw(0)
        steps.append(apply(steps[-1].state, moves[-1]))
    return Course(tuple(steps), tuple(moves))


def reshuffled(state, random):
    """The same position for seat 0, with every tile that it cannot see moved."""
    hand = state.hand
    hidden = [*hand.stock, *sum(hand.racks[1:], ())]
    random.shuffle(hidden)
    racks = [hand.racks[0], *(tuple(hidden.pop() for _ in rack) for rack in hand.racks[1:])]
    return state.with_hand(hand._replace(racks=tuple(racks), stock=tuple(hidden)))


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_findings_are_legal_true_and_owe_nothing_to_hidden_tiles(preset):
    random, count = Random(1), 0
    for seed in range(2):
        played = careless_hand(preset, seed)
        findings = review_hand(played, 0)
        count += len(findings)
        blind = played._replace(
            steps=tuple(step._replace(state=reshuffled(step.state, random)) for step in played.steps)
        )
        assert [each.to_dict() for each in review_hand(blind, 0)] == [each.to_dict() for each in findings]
        for finding in findings:
            state, events = played.steps[finding.choice.number].state, ()
            for better in finding.better:
                state, happened = apply(state, better)
                events += happened
            assert "penalty" not in [event.name for event in events]
            if finding.fault is Fault.MISSED_FINISH:
                assert state.result.finisher == 0
            elif finding.fault is Fault.MISSED_OPENING:
                assert state.hand.opened[0]
            elif finding.fault is Fault.WEAK_DISCARD:
                assert distance(view(state, 0)).draws == finding.facts["best"]["draws"]
    assert count


@pytest.mark.slow
def test_a_discard_that_a_hint_advised_is_never_called_weaker():
    rules = Rules.from_dict({"preset": "classic", "hands": 4})
    match = play_match(rules, ["hard"] * 4, 3, lambda seen, level, seed: parse_move(hint(seen)["move"]))
    faults = {
        finding.fault
        for hand in courses(match.record)
        for seat in range(4)
        for finding in review_hand(hand, seat)
    }
    assert Fault.WEAK_DISCARD not in faults


def test_a_taken_tile_that_must_be_used_cannot_be_the_finishing_discard():
    state = pass_turns(play(start("101", OPENING + " Y1"), LAY_OPENING, "discard Y1"), 2)
    state = play(holding(play(state, "draw"), "R10 Y3"), "discard R10")
    plan = way_to_finish(view(holding(state, "B1 B2 B3 Y2"), 0), 0)
    assert plan[-1] == Discard(0, "Y2")
    assert way_to_finish(view(holding(state, "B1 B2 B3"), 0), 0) is None


def test_a_hint_is_a_legal_move_with_the_outlook_that_it_leaves():
    advice = hint(view(start("classic", WAITING), 0))
    assert advice["move"]["tile"] in ("Y2", "Y12")
    assert advice["outlook"] == {"goal": "finish", "draws": 1, "live": 6, "helping": ["R4", "R7", "Y8"]}


def late(preset, stock):
    """Opened, with Y3 Y4 B9 left and this many tiles in the stock."""
    state = holding(play(holding(start(preset), f"{OPENING} Y3"), LAY_OPENING), "Y3 Y4 B9")
    return state.with_hand(state.hand._replace(stock=state.hand.stock[:stock]))


@pytest.mark.parametrize("stock", range(4))
def test_with_no_turn_to_come_a_discard_is_judged_by_its_points(stock):
    assert found(late("101", stock), "discard B9") == []


def test_a_last_discard_that_leaves_more_points_is_weaker_unless_the_rack_is_not_counted():
    (finding,) = found(late("101", 0), "discard Y3")
    assert (finding["fault"], finding["points"]) == ("weak_discard", 6)
    assert finding["better"] == [{"seat": 0, "move": "discard", "tile": "B9"}]
    assert found(late("101-rounds", 0), "discard Y3") == []


@pytest.mark.parametrize("stock", range(4))
def test_a_closed_games_last_discard_is_never_weaker(stock):
    state = start("classic", WAITING)
    assert found(state, "discard K11")
    assert found(state.with_hand(state.hand._replace(stock=state.hand.stock[:stock])), "discard K11") == []


def test_a_put_back_that_cost_is_shown_with_the_use_that_the_tile_had():
    state = play(start("101", "R10", f"{OPENING} K1", put_back_penalty=True), "discard R10")
    moves = ("take", "put_back", "draw", LAY_OPENING, "discard K1")
    (finding,) = [each for each in found(state, *moves, seat=1) if each["fault"] == "needless_penalty"]
    assert (finding["reason"], finding["points"], names(finding)) == ("put_back", 101, ["lay"])
    assert course(state, *moves).end.totals[1] == finding["points"]


def test_an_opening_that_could_have_been_big_is_a_missed_bonus():
    state = holding(start("101", big_opening=130), f"{OPENING} Y9 Y10 Y11 K1 R4")
    finding = only(state, LAY_OPENING, "lay run Y9 Y10 Y11", "discard R4")
    assert (finding["fault"], finding["move"], finding["value"], finding["points"]) == (
        "missed_bonus",
        0,
        138,
        -101,
    )
    assert found(state, f"{LAY_OPENING} / run Y9 Y10 Y11", "discard R4") == []


def test_throwing_low_is_no_fault_where_feeding_costs():
    plain, feeding = (
        holding(start("101", feed_penalty=on), f"{OPENING} B1 B2 B3 Y5 K7") for on in (False, True)
    )
    assert only(plain, LAY_OPENING, "discard B1")["fault"] == "weak_discard"
    assert found(feeding, LAY_OPENING, "discard B1") == []
