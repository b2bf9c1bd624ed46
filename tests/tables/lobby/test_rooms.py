import pytest
from django.test import Client

from accounts.models import Invitation
from accounts.social import friends
from rules_engine import Rules
from tables.lobby import rooms
from tables.models import Status
from tables.refusals import Refused, Unseated
from tables.seats import presence
from tables.views.rooms import WRONG_CODES_OF_AN_ADDRESS
from tests.accounts.moderation.staff import signed_in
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


def test_when_the_host_leaves_a_member_stands_in_until_they_are_back(world):
    host = world.open_room()
    visitor, heir = world.join(host), world.join(host, member())
    host.leave()
    assert visitor.frame["table"]["host"] == heir.seat.number
    assert world.join(host, host.user).frame["table"]["host"] == host.seat.number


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
    world.wait(44)
    with pytest.raises(Refused, match="Only the host"):
        friend.do(rooms.add_bot, 0)
    world.wait(1)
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


def test_the_hosts_powers_pass_on_when_their_hold_ends_and_back_when_they_return(world):
    host = world.open_room()
    first, second = world.join(host), world.join(host)
    for away, heir in [(host, first), (first, second)]:
        away.do(presence.disconnect)
        world.wait(44)
        before = heir.frame
        world.wait(1)
        assert (before["table"]["host"], heir.frame["table"]["host"]) == (away.seat.number, heir.seat.number)
        assert heir.frame["version"] == before["version"] + 1
    second.do(rooms.add_bot, 3)
    assert second.frame["table"]["owner"] == 0
    with pytest.raises(Refused, match="seat is kept"):
        second.do(rooms.remove, 0)
    assert host.connect()["table"]["host"] == 0
    with pytest.raises(Refused, match="Only the host"):
        second.do(rooms.start)


def test_whoever_comes_to_a_room_whose_host_is_long_gone_runs_it(world):
    host = world.open_room()
    host.do(presence.disconnect)
    world.wait(HOURS)
    assert world.join(host).frame["table"]["host"] == 1


def test_a_player_whom_the_host_has_blocked_cannot_take_the_room_by_playing_again(world):
    host, pest = players = world.match(people=2, hands=1)
    friends.block(host.user, pest.user, world.now)
    world.play_out(players)
    with pytest.raises(Refused, match="cannot join"):
        pest.again()
    assert host.again().arrive().frame["table"]["host"] == 0


@pytest.mark.parametrize("with_bot", [False, True])
def test_a_full_room_makes_way_for_its_host(world, with_bot):
    host = world.open_room()
    staying = [world.join(host) for _ in range(3)]
    host.leave()
    staying[0].do(rooms.add_bot, 0) if with_bot else world.join(host)
    world.join(host, host.user)
    assert {seat.user for seat in host.table.seats.all()} == {each.user for each in (host, *staying)}


@pytest.mark.parametrize(("blocker", "blocked", "leaver"), [(0, 1, 1), (1, 0, 1), (2, 1, 2)])
def test_a_block_parts_two_who_wait_in_a_room_and_never_moves_its_host(world, blocker, blocked, leaver):
    host = world.open_room()
    users = [host.user, world.join(host).user, world.join(host).user]
    friends.block(users[blocker], users[blocked], world.now)
    assert {seat.user for seat in host.table.seats.all()} == set(users) - {users[leaver]}


def befriended(world, user):
    friend = member()
    friends.befriend(user, friend, world.now)
    friends.befriend(friend, user, world.now)
    return friend


def invite(sender, user):
    page = f"/tables/{sender.table_id}/invite/"
    return signed_in(sender.user).post(page, {"friend": user.pk}, follow=True).text


@pytest.mark.parametrize("is_friend", [True, False])
def test_the_hosts_invitation_undoes_a_removal(world, is_friend):
    host = world.open_room()
    user = befriended(world, host.user) if is_friend else guest()
    world.join(host, user)
    host.do(rooms.remove, 1)
    assert ("has been invited" if is_friend else "may come back") in invite(host, user)
    assert Invitation.objects.exists() == is_friend
    assert world.join(host, user).seat.number == 1


def test_nobody_is_invited_to_a_room_that_would_turn_them_away(world):
    host = world.open_room()
    sender = world.join(host, member())
    removed, blocked = befriended(world, sender.user), befriended(world, sender.user)
    world.join(host, removed)
    host.do(rooms.remove, 2)
    friends.block(host.user, blocked, world.now)
    assert "Only the host can invite them back" in invite(sender, removed)
    assert "cannot be invited" in invite(sender, blocked)
    assert (Invitation.objects.count(), host.table.removed) == (0, [removed.pk])


@pytest.mark.parametrize("visitor", [Client, lambda: signed_in(guest())])
def test_wrong_codes_shut_out_whoever_tried_them_and_nobody_else_at_the_address(world, visitor):
    link, guesser = f"/rooms/{world.open_room().table.code}/", visitor()
    assert {guesser.get("/rooms/WRONG2/").status_code for _ in range(10)} == {404}
    assert (guesser.get(link).status_code, visitor().get(link).status_code) == (429, 200)


def test_guessing_as_ever_new_visitors_meets_the_limit_of_the_address(world):
    link = f"/rooms/{world.open_room().table.code}/"
    for _ in range(WRONG_CODES_OF_AN_ADDRESS.times - 1):
        WRONG_CODES_OF_AN_ADDRESS.allows("127.0.0.1")
    assert [Client().get(page).status_code for page in (link, "/rooms/WRONG2/", link)] == [200, 404, 429]
    assert Client(REMOTE_ADDR="127.0.0.2").get(link).status_code == 200
