import pytest

from tables import rooms, settlement, walkouts
from tables.models import Control, Seat, Status, Table
from tables.refusals import Refused
from tests.accounts.people import guest, member


def walk_out(world, user):
    [player] = world.public_match([user])
    player.leave()
    return player


def test_two_walkouts_are_free_and_each_further_one_costs_a_longer_wait(world):
    user = guest()
    walk_out(world, user)
    walk_out(world, user)
    for count, minutes in enumerate([5, 15, 30, 60, 120, 120], start=3):
        walk_out(world, user)
        with pytest.raises(Refused, match=f"walked out of {count} matches .* in {minutes} minutes"):
            world.play_now(user)
        world.stand_still(minutes * 60 - 1)
        assert "in 1 minute." in walkouts.why_not_sit(user, world.now)
        world.stand_still(1)
    assert walkouts.why_not_sit(user, world.now) == ""


def test_a_walkout_is_forgotten_after_a_day(world):
    user = guest()
    walk_out(world, user)
    walk_out(world, user)
    world.stand_still(24 * 3600)
    walk_out(world, user)
    assert walkouts.why_not_sit(user, world.now) == ""


def test_a_voided_match_is_no_walkout_and_the_computer_is_always_open(world):
    user = guest()
    players = [walk_out(world, user) for _ in range(3)]
    assert walkouts.why_not_sit(user, world.now)
    assert world.play_computer(user).table.is_live
    settlement.void(players[-1].table_id, world.now)
    assert walkouts.why_not_sit(user, world.now) == ""


def test_standing_up_before_the_deal_and_leaving_a_private_match_are_no_walkouts(world):
    user = member()
    for _ in range(3):
        world.play_now(user).leave()
        host = world.open_room(user)
        for number in (1, 2, 3):
            host.do(rooms.add_bot, number)
        host.do(rooms.start)
        host.leave()
    assert user.seats.filter(control=Control.LEFT).count() == 3
    assert walkouts.why_not_sit(user, world.now) == ""


def test_closing_the_page_and_never_coming_back_is_a_walkout_once_the_match_ends(world):
    user = guest()
    walk_out(world, user)
    walk_out(world, user)
    [player] = world.public_match([user])
    Seat.objects.filter(pk=player.seat.pk).update(
        control=Control.REPLACED, turns=9, own_turns=4, engaged=False
    )
    assert walkouts.why_not_sit(user, world.now) == ""
    Table.objects.filter(pk=player.table_id).update(status=Status.FINISHED, ended_at=world.now)
    assert "walked out of 3 matches" in walkouts.why_not_sit(user, world.now)
