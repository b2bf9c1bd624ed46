import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.social import friends
from economy.wallets import balance
from rules_engine import PRESETS, verify
from tables.lobby import rematch
from tables.models import Outage, Seat, Status, Table
from tables.refusals import Refused
from tables.running import matchmaker, wishes
from tables.store import pulses
from tables.store.records import record_of
from tests.accounts.people import guest
from tests.economy.books import member_with
from tests.tables.running.evening import (
    company,
    dealt,
    end_hand,
    follow,
    next_hand,
    press_play,
    tables_of,
    wait_of,
)


def members(count, chips=1000):
    return [member_with(chips) for _ in range(count)]


def clockwise_from(player):
    seats, mine = player.frame["seats"], player.seat.number
    return [(seat["name"], seat["face"]) for seat in seats[mine:] + seats[:mine]]


def test_a_hand_is_a_whole_match_with_its_own_proof_and_a_fifth_of_the_stake(world):
    [player] = company(world, members(1), "101-teams", "rookie")
    assert (player.table.stake, balance(player.user.pk)) == (20, 980)
    world.play_out([player])

    record = record_of(player.table)
    verify(record)
    assert record["rules"] == {"preset": "101-teams", "hands": 1}
    assert player.again().table.commitment != player.table.commitment


def test_only_games_that_run_are_offered(world):
    assert {name for name, game in PRESETS.items() if game.runs} == {
        *("101", "101-teams", "classic", "classic-teams", "51")
    }
    with pytest.raises(Refused, match="canak"):
        press_play(world, preset="canak")


def test_everybody_keeps_their_place_while_the_start_goes_round(world):
    players = company(world, [guest(), guest()])
    places, numbers = clockwise_from(players[0]), [players[0].seat.number]
    for _ in range(3):
        players = next_hand(world, players)
        assert len(tables_of(players)) == 1
        assert clockwise_from(players[0]) == places
        numbers.append(players[0].seat.number)
    assert numbers == [(numbers[0] - hand) % 4 for hand in range(4)]
    assert players[0].frame["running"]["round"] == 3


def test_the_tally_is_of_the_evening_and_shows_only_ones_own_chips(world):
    winner, loser = next_hand(world, company(world, members(2), tier="rookie"))
    end_hand(world, winner)
    tally = winner.frame["running"]["tally"]
    assert tally[winner.seat.number] == {"hands": 2, "wins": 2, "points": 0, "chips": 2 * (76 - 20)}
    assert tally[loser.seat.number] == {"hands": 2, "wins": 0, "points": -4, "chips": None}
    assert [each["hands"] for each in tally] == [2] * 4


def test_nobody_is_staked_who_has_not_asked_and_their_place_is_kept_only_so_long(world):
    stays, goes = company(world, members(2), tier="rookie")
    end_hand(world, stays)
    stays = stays.again().arrive()
    wait = wait_of(stays)
    assert wait["for"] == "company"
    assert goes.seat.name in wait["expected"]
    world.wait(19)
    assert stays.table.status == Status.WAITING

    dealt(world, stays, most_seconds=2)
    assert balance(goes.user.pk) == 980
    assert Seat.objects.filter(user=goes.user).count() == 1


def test_people_who_all_linger_over_the_scores_stay_together(world):
    one, other = company(world, members(2), tier="rookie")
    end_hand(world, one)
    world.wait(40)
    one = one.again().arrive()
    world.wait(5)
    assert len(tables_of(dealt(world, one, other.again().arrive(), most_seconds=1))) == 1


def test_a_player_who_has_left_the_scores_is_no_longer_shown_as_coming(world):
    stays, goes, slow = company(world, members(3))
    end_hand(world, stays)
    stays = stays.again().arrive()
    goes.do(wishes.leave_after, True)
    assert {goes.seat.name, slow.seat.name} & set(wait_of(stays)["expected"]) == {slow.seat.name}


@pytest.mark.parametrize("when", ["during the hand", "on the result"])
def test_nobody_waits_for_a_player_who_leaves_after_the_hand_and_it_costs_nothing(world, when):
    stays, goes = company(world, members(2), tier="rookie")
    if when == "during the hand":
        goes.do(wishes.leave_after, True)
    end_hand(world, stays)
    stays = stays.again().arrive()
    if when == "on the result":
        wishes.leave(goes.caller, world.now, unless_dealt=False)
    dealt(world, stays, most_seconds=11)
    assert goes.frame["running"]["leaving"]
    assert goes.frame["you"]["reward"]["forfeit"] is None
    assert balance(goes.user.pk) == 980


def test_asking_again_twice_stakes_once_however_late_the_second_comes(world):
    [first] = company(world, members(1), tier="rookie")
    end_hand(world, first, [20] * 4)
    second = first.again().arrive()
    assert first.again().table_id == second.table_id
    end_hand(world, *dealt(world, second), [20] * 4)
    assert first.again().table_id == second.table_id
    assert balance(first.user.pk) == 1000


def test_a_player_with_too_few_chips_is_refused_and_opens_no_table(world):
    [player] = company(world, members(1, chips=30), tier="rookie")
    end_hand(world, player, [18 if number == player.seat.number else 20 for number in range(4)])
    with pytest.raises(Refused, match="20 chips"):
        player.again()
    assert Table.objects.count() == 1


def test_leaving_and_sitting_again_wins_neither_the_start_nor_other_people(world):
    one, other = company(world, [guest(), guest()])
    due = (one.seat.number - 1) % 4
    end_hand(world, one)
    waiting = other.again().arrive()
    for _ in range(3):
        back = press_play(world, one.user)
        assert (back.table_id, back.seat.number) == (waiting.table_id, due)
        back.leave()

    waiting.leave()
    world.stand_still(3600)
    for _ in range(3):
        alone = press_play(world, one.user)
        assert alone.seat.number == due
        alone.leave()


def test_sitting_and_standing_does_not_put_off_the_deal(world):
    restless, patient = press_play(world), press_play(world)
    for _ in range(9):
        restless.leave()
        world.wait(1)
        restless = press_play(world, restless.user)
    assert len(tables_of(dealt(world, restless, patient, most_seconds=1))) == 1


@pytest.mark.parametrize("first_to_ask", [0, 1])
def test_after_a_block_it_is_the_blocker_who_leaves_the_company(world, first_to_ask):
    blocker, blocked, third = company(world, members(3))
    friends.block(blocker.user, blocked.user, world.now)
    end_hand(world, third)
    order = [blocker, blocked][:: 1 - 2 * first_to_ask]
    going_on = {player.user: player.again().arrive() for player in [*order, third]}
    blocker, blocked, third = dealt(world, *(going_on[each.user] for each in (blocker, blocked, third)))
    assert blocker.table_id != blocked.table_id == third.table_id


def test_an_outage_between_hands_parts_no_company(world):
    early, late = company(world, members(2), tier="rookie")
    end_hand(world, early)
    early = early.again().arrive()
    world.stand_still(90)
    pulses.note_outage(Outage.Part.WEB, world.now)
    world.wait(15)
    assert len(tables_of(dealt(world, early, late.again().arrive()))) == 1


def test_a_player_who_never_comes_to_the_next_hand_gets_the_stake_back(world):
    [player] = company(world, members(1), tier="rookie")
    end_hand(world, player, [20] * 4)
    unopened = player.again()
    world.wait(50)
    assert (unopened.table.status, balance(player.user.pk)) == (Status.CLOSED, 1000)


def test_nobody_enters_a_hand_that_has_been_dealt(world):
    early, late = company(world, [guest(), guest()])
    end_hand(world, early)
    [early] = dealt(world, early.again().arrive())
    late = late.again().arrive()
    assert follow(late).table_id != early.table_id
    assert wait_of(late)["watch"] == early.table_id


@pytest.mark.sqlite
@pytest.mark.parametrize(("tier", "most"), [("", 87), ("rookie", 125)])
def test_going_from_hand_to_hand_takes_few_queries(world, tier, most):
    players = next_hand(world, company(world, members(4), tier=tier))
    end_hand(world, players[0])
    with CaptureQueriesContext(connection) as asking:
        urls = [player.do(rematch.play_again) for player in players]
    assert len(set(urls)) == 1
    players = [follow(player) for player in players]
    with CaptureQueriesContext(connection) as dealing:
        matchmaker.tend(world.now, lambda: None)
    assert players[0].table.status == Status.PLAYING
    statements = [each["sql"] for each in [*asking, *dealing] if "SAVEPOINT" not in each["sql"]]
    assert len(statements) <= most


@pytest.mark.sqlite
def test_with_nobody_waiting_the_matchmaker_asks_one_question(world, django_assert_num_queries):
    company(world, [guest()])
    with django_assert_num_queries(1):
        matchmaker.tend(world.now, lambda: None)
