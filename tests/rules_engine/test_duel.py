import pytest

from benchmarks.bots.duel import Sample, play_deal, share_of_finishes


@pytest.mark.parametrize("preset", ["classic", "classic-teams", "51"])
def test_an_equal_player_wins_a_deal_from_one_seat_of_four_and_has_no_lead(preset):
    sample = play_deal(preset, "medium", "medium", "equal")
    assert (sample.won, sample.finished, sample.lead) == (1, 4, pytest.approx(0))


def test_the_share_is_of_the_finished_hands_and_a_deal_is_one_sample():
    samples = [Sample(2, 4, 0.0, []), Sample(0, 4, 0.0, []), Sample(0, 0, 0.0, [])]
    assert share_of_finishes(samples) == pytest.approx((0.25, 0.4243), abs=1e-4)
