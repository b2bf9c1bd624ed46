from itertools import permutations

import pytest

from economy.catalogue import ITEMS
from leagues.divisions import GROUP_SIZE, Division, Prize, Zones
from leagues.models import Membership
from leagues.standings import rank_group
from tests.leagues.season import at


def score(user_id, sp, matches=10, wins=3, minute=0):
    return Membership(
        user_id=user_id, sp=sp, matches=matches, wins=wins, reached_at=at(minute) if sp else None
    )


def ranks(rows, gone=()):
    return {each.membership.user_id: each.rank for each in rank_group(rows, Division.GOLD, gone)}


def test_ties_go_by_fewer_matches_then_more_wins_then_the_earlier_score_and_never_by_row_order():
    rows = [
        score(5, 101, matches=20, wins=0, minute=9),
        score(4, 100, matches=9, wins=1, minute=8),
        score(3, 100, matches=10, wins=4, minute=7),
        score(2, 100, matches=10, wins=3, minute=5),
        score(1, 100, matches=10, wins=3, minute=6),
    ]
    for order in permutations(rows):
        assert ranks(order) == {5: 1, 4: 2, 3: 3, 2: 4, 1: 5}


def test_members_level_at_the_edge_of_a_zone_all_get_the_better_side_of_it():
    rows = [score(number, sp) for number, sp in enumerate([90, 80, 70, 70, 60, 50, 40, 30, 20, 10, 10, 5])]
    standings = rank_group(rows, Division.GOLD, ())
    assert [each.rank for each in standings] == [1, 2, 3, 3, 5, 6, 7, 8, 9, 10, 10, 12]
    assert [each.next_division - Division.GOLD for each in standings] == [1] * 4 + [0] * 7 + [-1]
    assert [each.prize.chips for each in standings[:5]] == [2500, 1500, 750, 750, 0]


@pytest.mark.parametrize(
    ("size", "up", "down", "prizes"),
    [(1, 1, 0, 1), (2, 1, 0, 1), (5, 1, 0, 1), (6, 2, 1, 2), (10, 2, 1, 2), (12, 3, 2, 3), (30, 6, 5, 3)],
)
def test_zones_follow_the_size_of_the_group(size, up, down, prizes):
    zones = Zones(Division.GOLD, size)
    assert (zones.up, zones.down, len(zones.prizes)) == (up, down, prizes)


def test_nobody_leaves_the_ladder_at_either_end():
    assert Zones(Division.DIAMOND, 30).next_division(1, 400) is Division.DIAMOND
    assert Zones(Division.BRONZE, 30).next_division(30, 0) is Division.BRONZE


def test_a_small_group_asks_for_a_score_and_pays_half():
    zones = Zones(Division.GOLD, 9)
    assert (zones.next_division(1, 59), zones.prize(1, 59)) == (Division.GOLD, Prize())
    assert (zones.next_division(1, 60), zones.prize(1, 60)) == (
        Division.EMERALD,
        Prize(1250, 2, "gold-champion"),
    )


def test_walk_outs_alone_win_nothing():
    standings = rank_group([score(number, 0) for number in range(12)], Division.GOLD, ())
    assert {(each.next_division, each.prize) for each in standings} == {(Division.GOLD, Prize())}


def test_whoever_has_gone_is_last_and_nobody_else_is_the_worse_for_it():
    rows = [score(number, 200 - number) for number in range(6)]
    standings = rank_group(rows, Division.GOLD, {0})
    assert ranks(rows, {0}) == {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 0: 6}
    assert [each.membership.user_id for each in standings if each.goes_down] == [0]


@pytest.mark.parametrize("division", Division)
def test_every_division_has_a_title_that_cannot_be_bought(division):
    assert ITEMS[Zones(division, GROUP_SIZE).prizes[0].title].price is None
