"""The parts of Hard's play in the open games. `benchmarks.bots` measures its strength."""

from itertools import product
from random import Random

import pytest

from rules_engine import PRESETS, Step, apply, choose_move, view
from rules_engine.bots.hard import plans as planning
from rules_engine.bots.hard.network import UNIT, Network, as_inputs
from rules_engine.bots.hard.odds import CELL, OKEY
from rules_engine.bots.hard.open_turn import OpenTurn
from rules_engine.bots.hard.opening import open_by_turn
from rules_engine.bots.hard.outcomes import OUTCOMES
from rules_engine.bots.hard.shedding import Shedding
from rules_engine.bots.hard.weights import fitted_for
from rules_engine.moves import Discard, Lay, Take
from rules_engine.review.course import Course
from rules_engine.review.findings import review_hand
from rules_engine.solver import melds_using

from .positions import LAY_OPENING, OPENING, holding, play, start

OPEN_GAMES = [name for name, game in PRESETS.items() if game.is_open]
# Places among the features of `Shedding`.
FEWEST_LEFT, FINISH_BY_DRAW, OKEY_FINISH_BY_DRAW = 0, 12, 13


def turn_of(state):
    seen = view(state, state.turn)
    return OpenTurn(seen, seen.position, seen.rules.game)


def opened(rack):
    return holding(play(start("101", OPENING), LAY_OPENING), rack)


def with_stock(state, size):
    return state.with_hand(state.hand._replace(stock=state.hand.stock[:size]))


def after_turn(state):
    seat = state.turn
    while state.turn == seat:
        state = apply(state, choose_move(view(state, seat), "hard", 0)).state
    return state


def shedding(rack):
    turn = turn_of(opened(rack))
    odds = turn.appraisal.odds
    return Shedding(turn.position, odds, 0).features(turn.position.rack), odds.draws


@pytest.mark.parametrize("preset", OPEN_GAMES)
def test_each_open_game_has_a_weight_for_every_feature(preset):
    turn = turn_of(start(preset))
    inputs, fitted = as_inputs(turn.appraisal.table + turn.options[-1].features), fitted_for(turn.game)
    assert len(inputs) == len(fitted.lead.layers[0].rows) == len(fitted.outcomes.layers[0].rows)
    assert len(fitted.outcomes(inputs)) == len(fitted.shares) == len(OUTCOMES)


def test_a_game_with_no_weights_borrows_those_of_its_family():
    assert [fitted_for(PRESETS[name]).preset for name in ("101-rounds", "101-teams")] == ["101-rounds", "101"]


def test_a_network_gives_the_same_value_when_its_first_features_are_given_apart():
    layers = [[(1, -3), (2, 1), (0.5, 0)], [(2, -1), (5, 7), (1, 0)]]
    network = Network.of([[int(UNIT * weight) for weight in row] for row in rows] for rows in layers)
    assert network(as_inputs([1, 2])) == network.given(as_inputs([1]))(as_inputs([2])) == [12, -5.5]


@pytest.mark.parametrize(
    ("rack", "left"),
    [("R10 R9 K2", 1), ("R9 K2", 2), ("R9 K2 Y8", 1), ("B2 B3 B4 B4 K4 R4", 0), ("B2 B3 B4 K4 R4", 2)],
)
def test_the_fewest_tiles_left_counts_adds_bridges_and_lays(rack, left):
    assert shedding(rack)[0][FEWEST_LEFT] == left / 5


def test_a_couple_finishes_by_its_meld_only_with_a_tile_left_to_discard():
    features, _ = shedding("K2 K3")
    assert features[FINISH_BY_DRAW] == 0
    features, draws = shedding("K2 K3 Y12")
    assert features[FINISH_BY_DRAW] == pytest.approx(
        3 * (draws[CELL["K1"]] + draws[CELL["K4"]] + draws[OKEY])
    )


def test_a_lone_okey_is_thrown_to_finish_when_the_draw_can_be_added():
    features, draws = shedding("Y8")
    fitting = draws[OKEY] + sum(draws[CELL[tile]] for tile in ("R10", "B10", "K10"))
    assert features[FINISH_BY_DRAW] == pytest.approx(3)
    assert features[OKEY_FINISH_BY_DRAW] == pytest.approx(3 * fitting)


def test_the_chance_to_open_adds_up_draws_but_takes_only_a_discard_that_makes_the_bar():
    odds, cell = turn_of(start("101")).appraisal.odds, CELL["R5"]
    odds.draws[cell], odds.offers[cell] = 0.1, 0.2
    assert open_by_turn(9, {cell: 9}, odds)[:3] == pytest.approx([0, 0.28, 1 - 0.72**2])
    assert open_by_turn(18, {cell: 9}, odds)[:3] == pytest.approx([0, 0, 0.1 * 0.28])


def fewest_by_any_moves(state, known):
    """Every legal add, swap and lay of one meld, in every order."""
    hand, legal = state.hand, view(state, 0).legal
    key = (*sorted(hand.rack), frozenset(hand.melds))
    if key not in known:
        melds = [meld for meld in melds_using(None, hand.rack, hand.okey) if len(meld.tiles) < len(hand.rack)]
        moves = [*legal.adds, *legal.swaps, *(Lay.of(0, (meld,)) for meld in melds)]
        after = (fewest_by_any_moves(apply(state, move).state, known) for move in moves)
        known[key] = min([len(hand.rack), *after])
    return known[key]


def test_some_plan_leaves_as_few_tiles_as_any_order_of_legal_moves():
    table = play(start("101", "R11 R12 R13 B11 B12 B13 K11 Y8 K13"), LAY_OPENING.replace("K12", "Y8"))
    near = [f"{colour}{number}" for colour in "RBK" for number in range(7, 11)] + ["K12", "Y9", "Y10", "B2"]
    for seed in range(30):
        state = holding(table, " ".join(Random(seed).sample(near, 6)))
        found = planning.plans(view(state, 0).position)
        assert min(len(plan.position.rack) for plan in found) == fewest_by_any_moves(state, {})


def test_every_choice_of_adds_to_keep_back_is_a_plan():
    state = opened("R10 R9 R8 R7 B10 B9 B8 B7 K10 K9 K8 K7 Y1")
    left = {frozenset(plan.position.rack) for plan in planning.plans(view(state, 0).position)}
    kept = [[{f"{colour}{number}" for number in range(7, top)} for top in range(7, 12)] for colour in "RBK"]
    assert {frozenset({"Y1"}.union(*colours)) for colours in product(*kept)} <= left


@pytest.mark.parametrize("preset", ["101", "101-rounds"])
def test_hard_pays_no_discard_penalty_that_it_can_avoid(preset):
    state = play(start(preset, OPENING + " Y1"), LAY_OPENING, "discard Y1", "draw")
    state = holding(state, "R10 B10 K10 B2 B3 B4")
    assert choose_move(view(state, 1), "hard", 0) in [Discard(1, tile) for tile in ("B2", "B3", "B4")]


def test_hard_takes_the_discard_that_opens_on_its_last_turn():
    state = with_stock(play(start("101", "K13"), "discard K13"), 2)
    state = holding(state, OPENING.replace("K13", "Y1 B2 R4 K5 Y10"))
    assert choose_move(view(state, 1), "hard", 0) == Take(1)
    assert after_turn(state).hand.opened[1]


def test_hard_opens_with_the_last_tile_of_the_stock():
    state = with_stock(holding(start("101"), f"{OPENING} Y1 B2 R6"), 0)
    assert after_turn(state).result.points[0] == 3


def test_hard_goes_out_in_one_go_with_the_okey():
    state = start("101", f"{OPENING} R1 R2 R3 B1 B2 B3 K1 K2 K3 Y1 Y2 Y3 Y8")
    assert after_turn(state).result.points == (-404, 808, 808, 808)


def test_hard_keeps_an_early_opening_back_and_the_review_does_not_fault_that():
    state = start("101", f"{OPENING} R1 R4 R7 Y2 Y5 Y11 B3 B6 B9 K1 K4 K7 Y13")
    advised = choose_move(view(state, 0), "hard", 0)
    assert isinstance(advised, Discard)
    assert review_hand(Course((Step(state, ()), apply(state, advised)), (advised,)), 0) == []
