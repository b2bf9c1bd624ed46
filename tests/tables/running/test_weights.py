from dataclasses import replace

import pytest
from django.urls import reverse

from accounts.social import friends
from leagues.models import Membership, Result
from tables.careers import profiles
from tables.fairplay.signs import Pair, examine
from tables.models import Career
from tables.running import arriving
from tables.seats import walkouts
from tables.store import outbox
from tests.accounts.people import member
from tests.leagues import season
from tests.tables.fairplay.histories import conduct, feeding
from tests.tables.running.evening import company, dealt, end_hand, next_hand
from tests.tables.world import Player


def four(world, preset):
    players = company(world, [member() for _ in range(4)], preset)
    return sorted(players, key=lambda player: player.seat.number)


@pytest.mark.parametrize(
    ("preset", "totals", "sp", "xp"),
    [
        ("101", [-101, 20, 40, 202], [4, 2, 1, 0], [5, 0, 0, 0]),
        ("classic", [20, 18, 18, 18], [4, 1, 1, 1], [5, 0, 0, 0]),
        ("classic-teams", [20, 18, 20, 18], [3, 0, 3, 0], [5, 0, 5, 0]),
        ("classic", [20, 20, 20, 20], [0, 0, 0, 0], [0, 0, 0, 0]),
    ],
)
def test_a_hand_gives_a_fifth_and_tied_seats_share_their_places(world, preset, totals, sp, xp):
    players = four(world, preset)
    end_hand(world, players[0], totals)
    assert [player.seat.sp for player in players] == sp
    assert [player.seat.xp for player in players] == xp


def test_a_hand_moves_the_rating_a_fifth_as_far_as_a_match_and_so_does_leaving_it(world):
    whole, single = world.public_match([member() for _ in range(4)]), four(world, "classic")
    costs = [players[0].do(walkouts.cost_of_leaving)["rating"] for players in (whole, single)]
    for players in (whole, single):
        end_hand(world, players[0])
    assert single[0].seat.rating_change == pytest.approx(whole[0].seat.rating_change / 5, abs=1)
    assert costs[1] == pytest.approx(costs[0] / 5, abs=1)
    assert costs[1] < 0 < single[0].seat.rating_change


def test_five_hands_are_one_match_in_a_career_and_a_league_and_one_entry_in_the_history(world, client):
    players = company(world, [member()])
    for _ in range(6):
        players = next_hand(world, players)
    outbox.deliver(world.now)
    user = players[0].user

    career, week = Career.objects.get(user=user), Membership.objects.get(user=user)
    assert (career.matches, career.wins, career.running_hands, career.win_percent) == (1, 1, 6, 100)
    assert (week.matches, week.wins, week.sp) == (1.2, 1.2, 24)
    [evening] = profiles.history(user.pk, user.pk, None).matches
    assert (len(evening.seats), evening.sp, evening.rating_change) == (6, 24, career.rating - 1500)
    client.force_login(user)
    page = client.get(reverse("profile", args=[user.pk])).text
    assert "An evening of 6 hands" in page
    assert all(reverse("table_summary", args=[seat.table_id]) in page for seat in evening.seats)
    assert "1.2 of 20" in client.get("/leagues/").text


def test_a_hand_in_which_all_four_tied_has_no_gold_medal_in_the_history(world, client):
    [player] = next_hand(world, company(world, [member()]))
    end_hand(world, player, [20] * 4)
    page = client.get(reverse("profile", args=[player.user.pk])).text
    assert (page.count("medal-1"), page.count("All four tied")) == (1, 1)


def test_a_match_counts_only_for_the_part_of_the_week_that_hands_have_left(world):
    user = season.player()
    for minute in range(19):
        season.play({user: 4}, season.at(minute))
    for minute in (20, 21):
        season.play({user: 1}, season.at(minute), kind="running", sp=4)
    season.play({user: 1}, season.at(22))
    season.play({user: 1}, season.at(23), kind="running", sp=4)
    week = Membership.objects.get(user=user)
    assert (week.matches, week.sp, week.wins) == (20, 19 * 2 + 2 * 4 + 12, 1)


def test_hands_against_a_friend_who_was_joined_give_no_sp_rating_or_league_place(world):
    host, joiner = member(), member()
    friends.befriend(host, joiner, world.now)
    friends.befriend(joiner, host, world.now)
    [host] = company(world, [host])
    joiner = Player(world, joiner, arriving.join_friend(joiner, host.user, world.now)).arrive()
    end_hand(world, host)
    players = dealt(world, host.again().arrive(), joiner)
    end_hand(world, players[0])
    outbox.deliver(world.now)
    assert [(player.seat.sp, player.seat.rating_change) for player in players] == [(0, 0), (0, 0)]
    assert players[0].seat.xp == 5
    assert not Result.objects.filter(table=players[0].table_id).exists()


def test_a_flag_takes_five_times_as_many_hands_as_matches():
    def is_flagged(count, to_a_match):
        history = [conduct(day, feeding(12, 12), winner=2, stake=0) for day in range(count)]
        history = [replace(each, match=replace(each.match, to_a_match=to_a_match)) for each in history]
        return any(examine(Pair(1, 2, history, [])))

    assert [is_flagged(3, 1), is_flagged(10, 5), is_flagged(15, 5)] == [True, False, True]
