from datetime import timedelta

import pytest
from django.urls import reverse

from accounts.models import Invitation
from accounts.social import friends
from economy.models import Terms
from economy.wallets import balance
from tables.models import Seat, Status
from tables.refusals import Refused, Unseated
from tables.running import arriving, estimate, onward, policy, pools, wishes
from tests.accounts.people import guest, member
from tests.economy.books import member_with
from tests.tables.running.evening import (
    company,
    dealt,
    end_hand,
    next_hand,
    press_play,
    tables_of,
    wait_of,
)
from tests.tables.world import Player


@pytest.fixture
def hands_end_in(monkeypatch):
    def set_estimate(seconds):
        monkeypatch.setattr(estimate, "time_left", lambda *_: timedelta(seconds=seconds))

    set_estimate(600)
    return set_estimate


def veterans(world, count):
    return [member_with(50_000, date_joined=world.now - timedelta(days=3)) for _ in range(count)]


def befriended(world, one, other):
    friends.befriend(one, other, world.now)
    friends.befriend(other, one, world.now)
    return one, other


def test_a_newcomer_watches_a_hand_that_ends_soon_and_then_takes_a_bots_seat(world, hands_end_in):
    [first] = company(world, [member_with(1000)], tier="rookie")
    hands_end_in(15)
    second = press_play(world, member_with(1000), tier="rookie")
    wait = wait_of(second)
    assert (wait["for"], wait["watch"]) == ("hand", first.table_id)
    assert 15 <= wait["expected_at"] / 1000 - world.now.timestamp() <= 25
    world.wait(15)
    end_hand(world, first)
    world.wait(12)

    together = dealt(world, first.again().arrive(), second)
    assert len(tables_of(together)) == 1
    assert together[0].table.company == first.table.company
    assert onward.moved_to(second.table_id, second.user.pk) == together[1].table
    assert (second.table.status, balance(second.user.pk)) == (Status.CLOSED, 980)


def test_nobody_waits_a_minute_for_a_hand_that_drags_on(world, hands_end_in):
    company(world, [guest()])
    hands_end_in(15)
    waiter = press_play(world)
    world.wait(30)
    assert waiter.table.status == Status.WAITING
    dealt(world, waiter, most_seconds=30)


def test_a_newcomer_is_not_kept_for_a_hand_that_should_end_just_too_late(world, hands_end_in):
    company(world, [guest()])
    hands_end_in(60)
    dealt(world, press_play(world), most_seconds=10)


def test_a_player_may_wait_on_for_a_long_hand_and_then_ask_for_bots(world, hands_end_in):
    [playing] = company(world, [guest()])
    waiter = press_play(world)
    wait = wait_of(waiter)
    assert (wait["for"], wait["watch"], wait["can_wait_on"]) == ("players", playing.table_id, True)
    waiter.do(wishes.wait_on, True)
    world.wait(70)
    assert (wait_of(waiter)["for"], waiter.frame["clock"]) == ("hand", None)
    waiter.do(wishes.deal_now)
    dealt(world, waiter, most_seconds=0)


def test_whoever_waits_on_gets_no_bots_when_the_others_are_slow_over_their_scores(world, hands_end_in):
    [slow] = company(world, [guest()])
    waiter = press_play(world)
    waiter.do(wishes.wait_on, True)
    end_hand(world, slow)
    world.wait(70)
    assert (wait_of(waiter)["watch"], waiter.frame["clock"]) == (None, None)
    assert len(tables_of(dealt(world, slow.again().arrive(), waiter, most_seconds=1))) == 1


def test_people_who_go_on_while_the_matchmaker_reads_are_not_missed(world, hands_end_in, monkeypatch):
    [first] = company(world, [guest()])
    hands_end_in(15)
    waiter = press_play(world)
    world.wait(15)
    end_hand(world, first)
    read_before = pools.waiting(world.now)
    first = first.again().arrive()
    with monkeypatch.context() as patched:
        patched.setattr(pools, "waiting", lambda now: read_before)
        world.sweep()
    assert len(tables_of(dealt(world, first, waiter, most_seconds=1))) == 1


@pytest.mark.parametrize("due", range(4))
def test_a_player_whose_seat_is_taken_does_not_get_the_start_for_it(due):
    guest, host = (policy.Group(id=str(user), seats={user: due}) for user in (1, 2))
    assert policy.placed(guest, host) == {1: [1, 2, 3, 2][due]}


def test_two_part_filled_tables_merge_and_keep_their_people(world, hands_end_in):
    one, other = (company(world, [guest(), guest()]) for _ in range(2))
    hands_end_in(20)
    end_hand(world, one[0])
    waiting = [player.again().arrive() for player in one]
    world.wait(20)
    end_hand(world, other[0])
    together = dealt(world, *waiting, *(player.again().arrive() for player in other))
    assert len(tables_of(together)) == 1
    assert [each["hands"] for each in together[0].frame["running"]["tally"]] == [1] * 4


def test_a_company_is_not_split_to_fill_another_table(world, hands_end_in):
    three, two = company(world, [guest(), guest(), guest()]), company(world, [guest(), guest()])
    end_hand(world, three[0])
    end_hand(world, two[0])
    players = dealt(world, *(player.again().arrive() for player in three + two))
    assert [len(tables_of(each)) for each in (players[:3], players[3:], players)] == [1, 1, 2]


def test_a_player_who_is_moved_has_time_to_salt_the_new_commitment(world, hands_end_in):
    three = company(world, [guest(), guest(), guest()])
    hands_end_in(5)
    newcomer = press_play(world)
    end_hand(world, three[0])
    three = [player.again().arrive() for player in three]
    world.sweep()
    assert three[0].frame["clock"]["kind"] == "deal"
    [newcomer] = dealt(world, newcomer, most_seconds=1)
    assert all(seat.salt for seat in newcomer.table.seats.all())


def test_leaving_while_being_moved_leaves_the_new_table(world, hands_end_in):
    [first] = company(world, [member_with(1000)], tier="rookie")
    second = press_play(world, member_with(1000), tier="rookie")
    end_hand(world, first)
    first.again().arrive()
    world.sweep()
    with pytest.raises(Unseated):
        wishes.leave(second.caller, world.now, unless_dealt=False)
    assert balance(second.user.pk) == 1000


def test_a_block_keeps_two_waiting_players_apart(world):
    one, other = member(), member()
    friends.block(one, other, world.now)
    assert len(tables_of(company(world, [one, other]))) == 2


def test_deal_now_gives_no_table_of_bots_while_somebody_else_is_waiting(world, hands_end_in):
    [first] = company(world, [guest()])
    second = press_play(world)
    end_hand(world, first)
    first = first.again().arrive()
    first.do(wishes.deal_now)
    assert len(tables_of(dealt(world, first, second, most_seconds=1))) == 1


def test_a_master_table_needs_two_members_even_after_deal_now(world):
    one, other = veterans(world, 2)
    alone = press_play(world, one, tier="master")
    with pytest.raises(Refused, match="Bots cannot fill"):
        alone.do(wishes.deal_now)
    world.wait(120)
    assert wait_of(alone)["for"] == "people"
    alone, _other = dealt(world, alone, press_play(world, other, tier="master"))
    assert (alone.table.stake, alone.table.bot_level) == (400, "hard")


def test_a_member_over_the_bots_limit_waits_for_people_and_holds_nobody_up(world):
    Terms.objects.update(bot_winnings_limit=50)
    winner, other = company(world, veterans(world, 2), tier="rookie")
    end_hand(world, winner)
    winner, other = winner.again().arrive(), other.again().arrive()
    [other] = dealt(world, other)
    assert wait_of(winner)["for"] == "people"
    winner, *three = dealt(
        world, winner, *(press_play(world, each, tier="rookie") for each in veterans(world, 3))
    )
    assert len(tables_of([winner, *three])) == 1


def test_friends_cannot_meet_as_opponents_for_a_stake_by_pressing_play_together(world):
    pair = befriended(world, *veterans(world, 2))
    assert len(tables_of(company(world, pair, tier="rookie"))) == 2


def test_strangers_who_become_friends_play_on_together(world):
    players = company(world, veterans(world, 2), tier="rookie")
    befriended(world, *(player.user for player in players))
    players = next_hand(world, players)
    assert len(tables_of(players)) == 1
    assert all(player.seat.counts for player in players)


def test_where_a_stake_is_busy_two_who_press_play_together_are_not_seated_together(world, monkeypatch):
    monkeypatch.setattr(pools, "GUARDED_FROM", 1)
    company(world, veterans(world, 4), tier="rookie")
    assert len(tables_of(company(world, veterans(world, 2), tier="rookie"))) == 2


def test_two_friends_sit_as_partners_and_stay_so(world):
    one, other = befriended(world, *veterans(world, 2))
    first = press_play(world, one, "101-teams", "rookie", partner=other)
    stranger = press_play(world, *veterans(world, 1), "101-teams", "rookie")
    assert (wait_of(first)["for"], balance(other.pk)) == ("partner", 50_000)
    assert Invitation.objects.filter(recipient=other).count() == 1

    players = dealt(world, first, press_play(world, other, "101-teams", "rookie", partner=one), stranger)
    for _ in range(2):
        assert len(tables_of(players)) == 1
        assert abs(players[0].seat.number - players[1].seat.number) == 2
        assert all(player.seat.counts for player in players)
        players = next_hand(world, players)


def test_a_partner_who_gave_up_their_seat_does_not_come_back_as_an_opponent(world):
    one, other = befriended(world, *veterans(world, 2))
    pair = [
        press_play(world, a, "classic-teams", "rookie", partner=b) for a, b in ((one, other), (other, one))
    ]
    stays, goes = dealt(world, *pair)
    goes.do(wishes.leave_after, True)
    end_hand(world, stays)
    stays = stays.again().arrive()
    stranger = press_play(world, *veterans(world, 1), "classic-teams", "rookie")
    Seat.objects.filter(pk=stranger.seat.pk).update(number=(stays.seat.number + 2) % 4)
    assert stranger.table_id == stays.table_id != goes.again().table_id


def test_whoever_waits_in_vain_for_a_partner_is_not_staked_with_others(world):
    one, other = befriended(world, *veterans(world, 2))
    first = press_play(world, one, "101-teams", "rookie", partner=other)
    world.wait(121)
    assert (first.table.status, balance(one.pk)) == (Status.CLOSED, 50_000)


def test_a_company_that_is_slow_to_gather_keeps_no_newcomer_past_the_minute(world, hands_end_in):
    quick, _slow = company(world, [guest(), guest()])
    hands_end_in(30)
    waiter = press_play(world)
    world.wait(50)
    end_hand(world, quick)
    quick.again().arrive()
    assert wait_of(waiter)["watch"] == quick.table_id
    dealt(world, waiter, most_seconds=10)


def test_partners_at_master_need_a_member_against_them(world):
    one, other, third = veterans(world, 3)
    befriended(world, one, other)
    pair = [
        press_play(world, a, "classic-teams", "master", partner=b) for a, b in ((one, other), (other, one))
    ]
    world.wait(70)
    assert wait_of(pair[0])["for"] == "people"
    assert len(tables_of(dealt(world, *pair, press_play(world, third, "classic-teams", "master")))) == 1


def test_only_friends_can_be_partners_and_only_in_a_team_game(world):
    one, other = member(), member()
    with pytest.raises(Refused, match="only with a friend"):
        press_play(world, one, "classic-teams", partner=other)
    with pytest.raises(Refused, match="not played in teams"):
        press_play(world, one, "classic", partner=befriended(world, one, other)[1])


def test_a_friend_is_joined_at_a_free_table_however_long_their_hand_takes(world, hands_end_in):
    host, joiner = befriended(world, member(), member())
    [host] = company(world, [host])
    joiner = Player(world, joiner, arriving.join_friend(joiner, host.user, world.now)).arrive()
    world.wait(65)
    assert wait_of(joiner)["watch"] == host.table_id
    end_hand(world, host)
    players = dealt(world, host.again().arrive(), joiner, press_play(world))
    assert len(tables_of(players)) == 1
    for _ in range(2):
        assert [player.frame["running"]["counts"] for player in players] == [False, False, True]
        players = next_hand(world, players)


def test_a_double_click_on_join_or_on_take_a_seat_leads_to_the_seat(world, client):
    host, joiner = befriended(world, member(), member())
    [host] = company(world, [host])
    for user, url, form in (
        (joiner, reverse("join_friend", args=[host.user.pk]), {"preset": "101"}),
        (member(), reverse("sit", args=[host.table_id]), {}),
    ):
        client.force_login(user)
        answers = {client.post(url, form).url for _ in range(2)}
        assert answers == {Seat.objects.get(user=user).table.get_absolute_url()}


def test_a_friend_at_a_staked_table_cannot_be_joined(world):
    host, joiner = befriended(world, *veterans(world, 2))
    company(world, [host], tier="rookie")
    with pytest.raises(Refused, match="Nobody chooses"):
        arriving.join_friend(joiner, host, world.now)
