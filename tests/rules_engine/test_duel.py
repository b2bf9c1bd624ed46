import pytest

from benchmarks.bots.duel import Duel, Sample, share_won
from rules_engine import Rules


@pytest.mark.parametrize("preset", ["classic", "classic-teams", "51"])
def test_an_equal_player_wins_a_deal_from_one_seat_of_four_and_has_no_lead(preset):
    sample = Duel(Rules(preset), "medium", "medium").play("equal")
    assert (sample.won, sample.finished, sample.lead) == (1, 4, pytest.approx(0))


def test_equal_players_share_the_wins_of_a_whole_match():
    rules = Rules.from_dict({"preset": "101-teams", "hands": 2})
    alone = Duel(rules, "medium", "medium", is_whole=True)
    assert alone.play("equal")[:3] == (1, 4, 0)
    assert alone._replace(is_pair=True).play("equal")[:3] == (1, 2, 0)


def test_the_share_is_of_the_finished_hands_and_a_deal_is_one_sample():
    samples = [Sample(2, 4, 0.0, []), Sample(0, 4, 0.0, []), Sample(0, 0, 0.0, [])]
    assert share_won(samples) == pytest.approx((0.25, 0.4243), abs=1e-4)
