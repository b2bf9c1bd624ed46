from dataclasses import replace

import pytest

from tables.fairplay.conduct import Chance, Play
from tables.fairplay.findings import Count, Sign
from tables.fairplay.signs import Pair, examine
from tests.tables.fairplay.histories import AT, conduct, feeding

ALONE = (1, None, None, None)
PARTNERS = {"players": (1, 3, 2, 4), "teams": True}
WRECKED = Play(wasted=(AT,) * 15, turns=40)


def lost_to(seat):
    return Play(chances=(Chance(AT, seat),) * 2)


def days(count, *args, **kwargs):
    return [conduct(day, *args, **kwargs) for day in range(count)]


def findings(givers, *, takers_elsewhere=(), are_friends=True):
    takers = [
        replace(each, seat=each.match.players.index(2), play=Play(), walked_out=False)
        for each in givers
        if 2 in each.match.players
    ]
    return list(examine(Pair(1, 2, givers, [*takers, *takers_elsewhere], are_friends)))


def signs(givers, **kwargs):
    return {(finding.sign, finding.giver) for finding in findings(givers, **kwargs)}


def test_feeding_is_flagged_with_its_counts_and_the_same_for_other_neighbours():
    (finding,) = findings(days(4, feeding(18, 20)) + days(2, feeding(3, 20), players=ALONE))
    assert (finding.sign, finding.giver, finding.taker) == (Sign.FEEDING, 1, 2)
    assert (finding.count, finding.elsewhere) == (Count(72, 80), Count(6, 40))
    assert finding.expected == pytest.approx(16)


def test_feeding_a_little_over_luck_is_never_flagged():
    assert signs(days(100, feeding(10, 40), winner=2)) == set()


def test_only_the_next_seat_can_be_fed():
    assert signs(days(10, feeding(20, 20), players=(1, 3, 4, 2))) == set()


def test_finishes_let_go_to_one_player_are_flagged():
    assert signs(days(10, lost_to(1))) == {(Sign.FINISHES, 1)}


def test_finishes_that_the_other_never_gains_by_are_not_in_their_favour():
    assert signs(days(10, lost_to(2))) == set()


def test_a_beginner_who_overlooks_finishes_everywhere_favours_nobody():
    assert signs(days(10, lost_to(1)) + days(10, lost_to(1), players=ALONE)) == set()


def test_partners_may_help_each_other():
    helping = replace(WRECKED, chances=lost_to(2).chances)
    assert signs(days(30, helping, winner=0, **PARTNERS)) == set()


def test_a_finish_left_to_a_partner_is_no_favour_to_the_other_team():
    assert signs(days(10, lost_to(2), players=(1, 2, 3, 4), teams=True)) == set()
    assert signs(days(10, lost_to(3), players=(1, 2, 3, 4), teams=True)) == {(Sign.FINISHES, 1)}


@pytest.mark.parametrize("how", [{"played": WRECKED}, {"walked_out": True}])
def test_matches_thrown_to_one_player_are_flagged_only_where_chips_go_to_them(how):
    assert signs(days(10, **how)) == {(Sign.CHIPS, 1)}
    assert signs(days(10, **how, stake=0)) == set()
    assert signs(days(10, **how, winner=2)) == set()
    assert signs(days(10, **how) + days(10, **how, players=ALONE)) == set()


def test_a_long_run_of_pots_is_flagged_unless_skill_accounts_for_it():
    assert signs(days(15)) == set()
    assert signs(days(45)) == {(Sign.CHIPS, 1)}
    weak = days(40, players=ALONE, winner=2)
    strong = days(40, players=(2, None, None, None), winner=0)
    assert signs(days(45) + weak, takers_elsewhere=strong) == set()


def test_strangers_who_always_meet_in_a_crowd_are_flagged_and_friends_are_not():
    assert signs(days(15, winner=2), are_friends=False) == {(Sign.TOGETHER, 1), (Sign.TOGETHER, 2)}
    assert signs(days(15, winner=2), are_friends=True) == set()


@pytest.mark.parametrize("match", [{"crowd": 3}, {"stake": 0}])
def test_meeting_is_no_sign_on_an_empty_site_or_without_stakes(match):
    assert signs(days(60, winner=2, **match), are_friends=False) == set()


def test_an_evening_of_play_again_is_one_meeting():
    assert signs([conduct(half_hour / 48, winner=2) for half_hour in range(30)], are_friends=False) == set()
