import pytest

from rules_engine import Rules
from tables import presence, rooms
from tables.models import Status
from tables.refusals import Refused, Unseated
from tests.accounts.people import guest, member

HOURS = 3600


def test_only_a_member_creates_a_room(world):
    with pytest.raises(Refused, match="Sign up"):
        rooms.create(guest(), Rules.from_dict({"preset": "classic"}), world.now)


def test_a_code_ignores_case_spaces_and_dashes(world):
    table = world.open_room().table
    assert rooms.find(f" {table.code[:3].lower()} - {table.code[3:]}\n", world.now) == table
    assert rooms.find("", world.now) is None


def test_no_bot_sits_and_no_match_starts_until_the_host_says_so(world):
    host = world.open_room()
    friend = world.join(host)
    world.wait(600)
    assert host.frame["seats"][2:] == [None, None]
    with pytest.raises(Refused, match="needs four"):
        host.do(rooms.start)
    for number in (2, 3):
        host.do(rooms.add_bot, number)
    world.wait(600)
    assert host.table.status == Status.WAITING
    assert [seat["bot"] for seat in friend.frame["seats"]] == [False, False, True, True]
    host.do(rooms.start)
    assert host.table.status == Status.PLAYING


def test_only_the_host_adds_removes_and_starts(world):
    friend = world.join(world.open_room())
    for service, *args in [(rooms.add_bot, 2), (rooms.remove, 0), (rooms.start,)]:
        with pytest.raises(Refused, match="Only the host"):
            friend.do(service, *args)


def test_a_player_chooses_an_empty_seat_and_takes_their_salt_along(world):
    friend = world.join(world.open_room())
    salt = friend.seat.salt
    with pytest.raises(Refused, match="taken"):
        friend.do(rooms.change_seat, 0)
    friend.do(rooms.change_seat, 2)
    assert (friend.frame["you"]["seat"], friend.seat.salt) == (2, salt)


def test_a_removed_player_cannot_come_back(world):
    host = world.open_room()
    friend = world.join(host)
    host.do(rooms.remove, 1)
    with pytest.raises(Unseated):
        friend.connect()
    with pytest.raises(Refused, match="cannot join"):
        world.join(host, friend.user)


def test_nobody_is_removed_after_the_deal(world):
    with pytest.raises(Refused, match="before the deal"):
        world.match()[0].do(rooms.remove, 1)


def test_when_the_host_leaves_the_room_passes_to_a_member(world):
    host = world.open_room()
    visitor, heir = world.join(host), world.join(host, member())
    host.leave()
    assert visitor.frame["table"]["host"] == heir.seat.number


def test_a_host_who_steps_away_to_share_the_code_keeps_the_seat(world):
    host = world.open_room()
    host.do(presence.disconnect)
    world.wait(HOURS)
    assert host.connect()["table"]["host"] == 0


@pytest.mark.parametrize("how", ["left", "away"])
def test_an_empty_room_closes_after_five_hours(world, how):
    host = world.open_room()
    world.wait(2 * HOURS)
    host.leave() if how == "left" else host.do(presence.disconnect)
    world.wait(5 * HOURS - 1)
    assert rooms.find(host.table.code, world.now) == host.table
    world.wait(1)
    assert rooms.find(host.table.code, world.now) is None
    assert host.table.status == Status.CLOSED


def test_a_rematch_keeps_the_code_the_rules_the_bots_and_the_seats(world):
    players = world.match(people=2, hands=1, wrap=False)
    world.play_out(players)
    friend, host = (p.again().arrive() for p in reversed(players))
    old, new = players[0].table, host.table
    assert friend.table == new != old
    assert (new.code, new.rules, new.host) == (old.code, old.rules, host.user)
    assert [seat["bot"] for seat in host.frame["seats"]] == [False, False, True, True]
    assert (host.seat.number, friend.seat.number) == (0, 1)
    assert rooms.find(old.code, world.now) == new


def test_a_room_plays_on_when_its_host_does_not_come_to_the_rematch(world):
    players = world.match(people=2, hands=1)
    world.play_out(players)
    friend = players[1].again().arrive()
    assert friend.frame["table"]["host"] == friend.seat.number
    friend.do(rooms.add_bot, 0)
    friend.do(rooms.start)
    assert friend.table.status == Status.PLAYING


def test_guests_run_a_room_only_until_its_host_sits_down_again(world):
    host = world.open_room()
    first, second = world.join(host), world.join(host)
    host.leave()
    first.do(rooms.add_bot, 3)
    with pytest.raises(Refused, match="Only the host"):
        second.do(rooms.remove, 3)
    assert world.join(host, host.user).frame["table"]["host"] == 0
    with pytest.raises(Refused, match="Only the host"):
        first.do(rooms.remove, 3)
