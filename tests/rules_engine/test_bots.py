import json
from hashlib import sha256
from random import Random

import pytest

from rules_engine import (
    LEVELS,
    PRESETS,
    IllegalMove,
    Rules,
    apply,
    choose_move,
    play_match,
    suggest,
    verify,
    view,
)
from rules_engine.moves import PutBack

from .positions import COMPLETE, LAY_OPENING, OPENING, case, holding, play, start, table


def chosen(state):
    return choose_move(view(state, state.turn), "medium", 0)


def turn_of(state):
    seat, names = state.turn, []
    while state.turn == seat:
        names.append((move := chosen(state)).name)
        state = apply(state, move).state
    return " ".join(names), state


def test_medium_shows_and_finishes_when_it_can():
    assert turn_of(start("classic", f"{COMPLETE} Y7"))[0] == "show finish"


def test_medium_takes_only_a_discard_that_enlarges_its_melds():
    state = start("classic", "R3 Y5", "R1 R2 B5 B6 B7 K9 Y9 R9 K1 K4 Y12 B11 R7 Y2")
    assert chosen(play(state, "discard R3")).name == "take"
    assert chosen(play(state, "discard Y5")).name == "draw"


def test_medium_throws_its_least_connected_tile():
    assert chosen(start("classic", "R1 R2 R3 B5 B6 B7 K9 Y9 R9 K2 K3 B10 B11 B12 Y5")).tile == "Y5"


def test_medium_opens_swaps_and_adds_in_one_turn():
    state = play(
        start("101", f"{OPENING} B4 B6 Y8 Y1"), f"{LAY_OPENING} / run B4 Y8 B6", "discard Y1", "draw"
    )
    names, after = turn_of(holding(state, "Y9 Y10 Y11 Y12 Y13 R7 R8 R9 R10 K6 K7 K8 K9 B5 B3 Y2 K1"))
    assert names == "lay swap add add discard"
    assert "B3 B4 B5 B6" in table(after)


def test_medium_avoids_a_penalty():
    state = play(start("101", f"{OPENING} Y1"), LAY_OPENING, "discard Y1", "draw")
    assert chosen(holding(state, "R10 Y8 Y3 Y4")).tile in ("Y3", "Y4")


@pytest.mark.parametrize(
    ("preset", "digest"),
    [
        ("classic", "7306e9c5a88f8623"),
        ("classic-teams", "93d1d9771f17d3c6"),
        ("canak", "655b32a129e1a6b0"),
        ("101", "6fa88b7cf9fe8f46"),
        ("101-rounds", "ec3e83f4ba21fa16"),
        ("51", "780192f4180b889b"),
    ],
)
def test_with_no_house_rule_medium_makes_its_recorded_moves(preset, digest):
    """Every level is measured against Medium, so it must not drift."""
    rules = Rules.from_dict({"preset": preset, "hands": 4})
    records = [play_match(rules, ["medium"] * 4, seed).record for seed in range(2)]
    assert sha256(json.dumps(records).encode()).hexdigest().startswith(digest)


@pytest.mark.parametrize(("feed_penalty", "thrown"), [(False, "Y13"), (True, "Y1")])
def test_medium_throws_low_where_feeding_costs(feed_penalty, thrown):
    state = holding(start("101", feed_penalty=feed_penalty), f"{OPENING} Y1 Y13")
    assert chosen(play(state, LAY_OPENING)).tile == thrown


@pytest.mark.parametrize(
    ("rack", "is_kept"),
    [
        pytest.param(f"{OPENING} B4 B6 Y8 Y1 K3", True, id="it opens without"),
        pytest.param(f"{OPENING} B4 B6 Y8 Y1", False, id="to finish"),
        pytest.param(f"{OPENING.replace('R11', 'Y8')} Y1 K3", False, id="to open"),
    ],
)
def test_medium_keeps_an_okey_that_could_be_swapped_out_unless_it_is_needed(rack, is_kept):
    _, after = turn_of(holding(start("101", swap_penalty=True), rack))
    assert (after.hand.opened[0] is not None, "Y8" in after.hand.racks[0]) == (True, is_kept)


def test_a_bot_that_inherits_a_tile_with_no_use_left_puts_it_back():
    state = holding(play(start("101", "Y3"), "discard Y3"), f"{OPENING} Y1 Y2 R2 B2")
    names, _ = turn_of(play(state, "take", LAY_OPENING, "lay set Y2 R2 B2"))
    assert names.startswith("put_back draw")


def test_a_bot_out_of_turn_or_of_no_level_is_refused():
    with pytest.raises(IllegalMove, match="not your turn"):
        choose_move(view(start("classic"), 1), "medium", 0)
    with pytest.raises(ValueError, match="easy, medium, hard"):
        choose_move(view(start("classic"), 0), "expert", 0)


@pytest.mark.parametrize("level", LEVELS)
def test_a_suggestion_is_a_legal_move_that_hidden_tiles_do_not_change(level):
    record = case("101--playable-tile-discarded")
    hand = record["hands"][0]
    hand["moves"] = []
    first = suggest(record, level=level, seed=3)
    hidden = [tile for rack in hand["racks"][1:] for tile in rack] + hand["stock"]
    Random(0).shuffle(hidden)
    hand["racks"][1:], hand["stock"] = [hidden[:21], hidden[21:42], hidden[42:63]], hidden[63:]
    assert suggest(record, level=level, seed=3) == first
    hand["moves"] = [first]
    assert verify(record).ok


def test_there_is_no_suggestion_once_the_hand_has_ended():
    with pytest.raises(ValueError, match="over"):
        suggest(case("classic--whole-match"))


def hesitant(seen, level, seed):
    """Medium never takes a tile that it will not use, so it is made to change its mind now and then."""
    return PutBack(seen.seat) if seen.owed and seed % 20 == 0 else choose_move(seen, level, seed)


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_200_simulated_matches_verify_and_use_the_games_moves(preset):
    """All but the first are cut to one hand, to keep the suite quick."""
    kinds, endings = set(), []
    for seed in range(200):
        rules = Rules.from_dict({"preset": preset} | ({"hands": 1} if seed >= 1 else {}))
        record, ended = play_match(rules, ["medium"] * 4, seed, hesitant)
        assert verify(record).to_dict() == {"ok": True, "totals": record["totals"], "deal_proven": True}
        kinds |= {move["move"] for hand in record["hands"] for move in hand["moves"]}
        endings += ended
    game = PRESETS[preset]
    own = {
        "okey": {"show", "finish"},
        "101": {"put_back", "lay", "add", "swap"},
        "51": {"lay", "add", "swap", "finish"},
    }
    assert kinds == {"draw", "take", "discard"} | own[game.family]
    finished = sum(state.result.finisher is not None for state in endings) / len(endings)
    assert finished > (0.5 if game.family == "101" else 0.9)
