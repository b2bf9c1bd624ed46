"""Who is called, about what, and when."""

from datetime import timedelta

import pytest

from accounts.clubs import members
from accounts.models import User
from accounts.moderation.sanctions import Kind
from accounts.social import friends
from accounts.standing.breaks import Length, take_break
from accounts.tasks import tidy_up
from leagues import absences, rollover
from tables.clubs import rooms as club_rooms
from tables.lobby import rooms
from tests.accounts.moderation.staff import sanction
from tests.accounts.people import confirmed, member
from tests.leagues import season
from tests.support.clubs import make_club
from tests.tables.world import Player
from tests.tournaments.hall import Event
from tournaments.desk import evening
from tournaments.entry import entering

HOUR = 3600


def titles(pushes):
    return [each.title for each in pushes]


def friend_of(user, world, name=None):
    friend = member(name)
    friends.befriend(user, friend, world.now)
    friends.befriend(friend, user, world.now)
    return friend


def open_room(world, host):
    player = world.open_room(host)
    player.do(rooms.set_listed, True)
    return player


def test_check_in_is_called_once_and_only_to_those_who_asked_and_are_missing(world, reach):
    event = Event(world)
    missing, present, other_kinds, _never_asked = event.enter(4)
    for user in (missing, present, member()):
        reach.choose(user, zone="Europe/Berlin")
    reach.choose(other_kinds, push=["round", "table", "league"])
    assert reach.pushes() == []
    event.open_check_in()
    event.do(entering.check_in, present)
    [push] = reach.pushes()
    assert (push.title, push.path) == ("Check-in is open: Friday Cup", event.row.get_absolute_url())
    assert "12:30" in push.text
    assert push.seconds == 120
    assert reach.pushes() == []


def test_a_call_is_in_the_chosen_language_or_else_the_browsers(world, reach):
    event = Event(world)
    _by_browser, by_choice = event.enter(2)
    for user in event.players:
        reach.choose(user, language="tr")
    User.objects.filter(pk=by_choice.pk).update(language="en")
    event.do(evening.open_check_in, event.organiser)
    assert sorted(titles(reach.pushes())) == ["Check-in is open: Friday Cup", "Yoklama açıldı: Friday Cup"]


def test_a_round_calls_only_those_whom_no_open_tab_has_brought(world, reach):
    event = Event(world).start(4)
    away, here = event.players[:2]
    for user in (away, here):
        reach.choose(user)
    table = event.live()[0].table
    assert reach.pushes() == []
    Player(world, here, table).connect()
    world.stand_still(5)
    [push] = reach.pushes()
    assert (push.title, push.path) == ("Your round is starting: Friday Cup", table.get_absolute_url())


def test_the_league_calls_in_its_last_hours_and_not_those_who_have_left(world, reach):
    staying, leaving = season.group_scoring([20, 10])
    rollover.roll_over(world.now)
    for user in (staying, leaving, member()):
        reach.choose(user)
    absences.opt_out(leaving.pk, world.now)
    assert reach.pushes() == []
    world.traveller.move_to(season.END - timedelta(hours=12))
    [push] = reach.pushes()
    assert push.path == season.week_of(staying).group.get_absolute_url()
    # Not to the week's end: quiet hours begin an hour before it.
    assert push.seconds == 11 * HOUR


def test_friends_hear_of_an_open_room_and_of_a_private_one_only_by_invitation(world, reach):
    host = member("Emel")
    invited, other = friend_of(host, world), friend_of(host, world)
    for user in (host, invited, other, member()):
        reach.choose(user)
    room = world.open_room(host)
    assert reach.pushes() == []
    rooms.invite(room.table_id, host, invited, world.now)
    assert titles(reach.pushes()) == ["Emel invites you to a table"]
    room.do(rooms.set_listed, True)
    [push] = reach.pushes()
    assert (push.title, push.path) == ("Emel has opened a table", f"/rooms/{room.table.code}/")


def test_table_after_table_is_one_call_an_hour_and_one_friend_is_heard_of_once_in_six(world, reach):
    reader = member()
    eager, other = friend_of(reader, world, "Emel"), friend_of(reader, world, "Kemal")
    reach.choose(reader)

    def opens(host, after):
        world.stand_still(after)
        tidy_up()
        room = open_room(world, host)
        heard = len(reach.pushes())
        room.leave()
        return heard

    steps = [(eager, 0), (eager, 60), (other, 60), (eager, HOUR), (other, 60), (eager, 5 * HOUR)]
    assert [opens(*step) for step in steps] == [1, 0, 0, 0, 1, 1]


def test_a_clubs_table_reaches_its_members_but_none_who_has_left_or_is_blocked(world, reach):
    _staying, leaving, blocked = people = [member() for _ in range(3)]
    club = make_club(None, *people, access="invitation")
    for user in (*people, member()):
        reach.choose(user)
    Player(world, club.owner, club_rooms.sit(club, club.owner, world.now)).arrive()
    reach.look()
    members.leave(club, leaving, world.now)
    friends.block(blocked, club.owner, world.now)
    assert titles(reach.pushes()) == ["A table is open at Çınaraltı"]


CHANGES = {
    "nothing": lambda world, room, reader: None,
    "the host leaves": lambda world, room, reader: room.leave(),
    "the room fills": lambda world, room, reader: [room.do(rooms.add_bot, seat) for seat in (1, 2, 3)],
    "the room is made private": lambda world, room, reader: room.do(rooms.set_listed, False),
    "the reader sits elsewhere": lambda world, room, reader: world.open_room(reader),
    "a block": lambda world, room, reader: friends.block(reader, room.user, world.now),
    "a break": lambda world, room, reader: take_break(reader, Length.DAY, world.now),
    "a ban": lambda world, room, reader: sanction(reader, Kind.BAN),
    "a suspension": lambda world, room, reader: sanction(reader, Kind.SUSPENSION),
    "the host's ban": lambda world, room, reader: sanction(room.user, Kind.BAN),
    "quiet hours begin": lambda world, room, reader: world.stand_still(10 * HOUR),
}


@pytest.mark.parametrize("change", CHANGES)
def test_what_is_no_longer_true_or_welcome_when_its_turn_comes_is_not_sent(world, reach, change):
    reader = confirmed(member())
    reach.choose(reader, mail=["table"])
    room = open_room(world, friend_of(reader, world))
    reach.look()
    CHANGES[change](world, room, reader)
    assert len(reach.pushes()) == len(reach.mails()) == (change == "nothing")


def test_quiet_hours_are_the_members_own_and_a_call_that_is_still_true_follows_them(world, reach):
    event = Event(world)
    [user] = event.enter(1)
    # It is 07:00 there.
    reach.choose(user, zone="America/Sao_Paulo")
    event.do(evening.open_check_in, event.organiser)
    world.stand_still(HOUR - 1)
    assert reach.pushes() == []
    world.stand_still(1)
    assert len(reach.pushes()) == 1
