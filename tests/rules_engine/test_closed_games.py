import pytest

from rules_engine import (
    IllegalMove,
    Phase,
    Rules,
    apply,
    begin_hand,
    deal_hand,
    end_with_this_hand,
    new_match,
    replay,
    view,
)

from .positions import COMPLETE, case, move, pass_turns, play, refusal, seen, start


def lines(state, seat):
    return [
        (line["reason"], line["points"], line["doubled"]) for line in state.result.to_dict()["lines"][seat]
    ]


def deal_next(state):
    return begin_hand(state, deal_hand(state.rules, bytes(32), [""] * 4, state.next_hand)).state


def test_a_move_out_of_turn_is_refused():
    with pytest.raises(IllegalMove) as caught:
        apply(start("classic"), move(1, "draw"))
    assert caught.value.code == "not_your_turn"


def test_a_refusal_names_a_tile_in_words_that_can_be_translated():
    error = refusal(start("classic", f"{COMPLETE} Y3"), "discard R7")
    assert str(error) == "You hold no red 7."
    turkish = {"You hold no %(tile)s.": "Sende %(tile)s yok.", "red %(number)s": "kırmızı %(number)s"}
    assert error.render(turkish.get) == "Sende kırmızı 7 yok."


@pytest.mark.parametrize("text", ["lay run R1 R2 R3", "add 0 R1", "swap 0 R1", "put_back"])
def test_a_closed_game_has_no_table_moves(text):
    assert refusal(start("classic", COMPLETE), text).code in ("closed_game", "nothing_owed")


def test_legal_lists_every_tile_that_finishes():
    legal = seen(start("classic", "R1 R2 R3 R4 B5 B6 B7 K9 Y9 R9 B9 K10 K11 K12 K13"))["legal"]
    assert sorted(legal["finish"]) == ["B9", "K10", "K13", "K9", "R1", "R4", "R9", "Y9"]


def test_finishing_is_never_forced():
    assert play(start("classic", f"{COMPLETE} Y3"), "discard Y3").turn == 1


def test_a_twin_taken_on_the_first_turn_can_be_shown():
    state = play(start("classic", "Y7"), "discard Y7", "take")
    assert seen(state)["legal"]["show"]
    assert play(state, "show").totals == (19, 20, 19, 19)


def test_the_twin_is_shown_once_in_a_hand():
    assert refusal(play(start("classic", "Y7"), "show", "discard Y7", "take"), "show").code == "cannot_show"


def test_no_show_points_means_no_showing():
    state = start("classic", "Y7", show_points=0)
    assert not seen(state)["legal"]["show"]
    assert refusal(state, "show").code == "cannot_show"


def test_the_400th_discard_ends_a_hand_with_no_finisher():
    state = play(start("classic", "R1"), "discard R1", *["take", "discard R1"] * 398)
    assert state.phase is Phase.PLAYING
    result = play(state, "take", "discard R1").result
    assert (result.ending, result.finisher, result.totals) == ("discards", None, (20, 20, 20, 20))


def test_whoever_draws_the_last_tile_may_still_finish():
    state = pass_turns(play(start("classic", f"{COMPLETE} Y3"), "discard Y3"), 47)
    state = play(state, "draw")
    assert seen(state)["stock"] == 0
    assert play(state, f"finish {state.hand.rack[-1]}").result.finisher == 0


def test_the_start_moves_on_one_seat_each_hand():
    state = deal_next(play(start("classic", f"{COMPLETE} Y3"), "finish Y3"))
    assert (state.turn, state.result, seen(state)["counts"]) == (1, None, [14, 15, 14, 14])


def test_no_move_is_played_between_hands_or_after_the_match():
    for hands in (1, 2):
        state = play(start("classic", f"{COMPLETE} Y3", hands=hands), "finish Y3")
        with pytest.raises(IllegalMove) as caught:
            apply(state, move(0, "draw"))
        assert caught.value.code == "not_playing"


def test_tied_seats_share_the_better_place():
    state = play(start("classic-teams", f"{COMPLETE} Y3", hands=1), "finish Y3")
    assert (state.winners, state.places) == ((0, 2), (1, 3, 1, 3))


def test_the_sheet_itemises_a_canak_hand():
    state = play(start("canak", "Y5 Y6 Y7 R1 R2 R3 K9 Y9 R9 B9 K10 K11 K12 K13 Y8"), "show", "finish Y8")
    assert lines(state, 0) == [("ante", -1, []), ("show_bowl", 2, []), ("finish_bowl", 2, [])]
    assert lines(state, 1) == [("ante", -1, []), ("show", -1, []), ("finish", -4, ["okey"])]
    assert (state.result.points, state.bowl) == ((3, -6, -6, -6), 0)


def test_the_bowl_rolls_over_a_plain_finish():
    state = deal_next(play(start("canak", f"{COMPLETE} Y3"), "finish Y3"))
    assert (state.bowl, state.totals) == (8, (18, 16, 16, 16))


def test_an_ante_that_would_end_the_match_ends_it_with_the_hand_before():
    state = replay(case("canak--ante-ends-the-match"))
    assert (state.phase, state.result.totals, state.totals) == (Phase.OVER, (3, 1, 1, 1), (2, 0, 0, 0))


def test_canak_from_one_point_is_over_before_any_deal():
    state = new_match(Rules.from_dict({"preset": "canak", "start": 1}))
    assert (state.phase, state.winners) == (Phase.OVER, (0, 1, 2, 3))


def test_a_drawn_tile_is_told_to_its_seat_alone():
    (event,) = apply(play(start("classic", "R1", stock="K4"), "discard R1"), move(1, "draw")).events
    assert event.to_dict(1) == {"event": "draw", "seat": 1, "tile": "K4"}
    assert event.to_dict(0) == event.to_dict(None) == {"event": "draw", "seat": 1}


def test_a_finish_shows_the_winning_rack_and_no_other():
    step = apply(start("classic", f"{COMPLETE} Y3", hands=1), move(0, "finish Y3"))
    assert [event.name for event in step.events] == ["finish", "hand_over", "match_over"]
    result = view(step.state, None).to_dict()["result"]
    assert sorted(tile for meld in result["melds"] for tile in meld["tiles"]) == sorted(COMPLETE.split())
    assert result["racks"] == [None] * 4


@pytest.mark.parametrize("seat", [-1, 4])
def test_there_is_no_view_for_a_seat_that_does_not_exist(seat):
    with pytest.raises(ValueError, match="no seat"):
        view(start("classic"), seat)


def test_a_time_cap_ends_the_match_with_the_hand_in_play():
    playing = start("classic", f"{COMPLETE} Y3")
    capped_in_play = play(end_with_this_hand(playing), "finish Y3")
    assert capped_in_play == end_with_this_hand(play(playing, "finish Y3"))
    assert (capped_in_play.phase, capped_in_play.rules["hands"]) == (Phase.OVER, 1)
