import pytest
from django.urls import reverse

from accounts.clubs import founding, members
from accounts.social import friends
from tables.clubs import rooms as club_rooms
from tables.lobby import rooms
from tables.models import Status, Table
from tables.refusals import Refused
from tests.accounts.moderation.staff import signed_in
from tests.accounts.parts import sight
from tests.accounts.people import guest, member
from tests.support.clubs import make_club
from tests.tables.world import Player

RULES = {"preset": "classic", "hands": 1}


def tap(club, user, **form):
    return signed_in(user).post(reverse("club_sit", args=[club.pk]), form)["Location"]


def seated(world, club, user):
    return Player(world, user, club_rooms.sit(club, user, world.now)).arrive()


def test_one_tap_each_fills_a_table_under_the_house_rules_and_then_opens_the_next(world):
    people = [member() for _ in range(5)]
    club = make_club(*people, rules=RULES, turn_seconds=45)
    tables = [tap(club, user) for user in (people[0], *people)]
    assert [each == tables[0] for each in tables] == [True] * 5 + [False]
    terms = Table.objects.values_list("kind", "club", "rules", "turn_seconds", "stake")
    assert list(terms) == [("club_room", club.pk, RULES, 45, 0)] * 2


def test_a_member_may_open_another_table_or_choose_one(world):
    club = make_club(None, second := member(), third := member())
    first, other = tap(club, club.owner), tap(club, second, new="")
    assert first != other
    assert tap(club, third, table="gone") == club.get_absolute_url()
    assert tap(club, third, table=other.split("/")[2]) == other


def test_a_block_or_new_house_rules_lead_to_another_table(world):
    club = make_club(None, blocked := member(), late := member())
    friends.block(club.owner, blocked, world.now)
    tap(club, club.owner)
    assert club.owner.username not in sight(f"clubrooms/{club.pk}", blocked).draw()
    tap(club, blocked)
    founding.edit(club, club.owner, world.now, rules=RULES)
    tap(club, late)
    assert Table.objects.count() == 3


def test_only_members_sit_even_in_an_open_club_whose_room_anybody_may_watch(world, client):
    club, outsider = make_club(access="open"), member()
    host = seated(world, club, club.owner)
    assert tap(club, outsider) == club.get_absolute_url()
    for user in (outsider, guest()):
        with pytest.raises(Refused, match="Only the club's members"):
            world.join(host, user)
    with pytest.raises(Refused):
        host.do(rooms.set_listed, True)
    friends.befriend(outsider, club.owner, world.now)
    friends.befriend(club.owner, outsider, world.now)
    assert not rooms.invitable(host.table, club.owner)
    assert client.get(f"/tables/{host.table_id}/watch/").status_code == 200
    assert host.table.code not in client.get(club.get_absolute_url()).text


def test_the_next_match_is_the_clubs_too(world):
    club = make_club(rules=RULES)
    host = seated(world, club, club.owner)
    Table.objects.update(status=Status.FINISHED, ended_at=world.now)
    host.table.seats.update(engaged=False)
    again = host.again().table
    assert (again.pk != host.table_id, again.club, again.kind) == (True, club, "club_room")


def test_the_lobby_shows_a_member_their_clubs_and_rooms_as_they_change(world):
    club = make_club(member("Kemal"), reader := member())
    before = sight("clubs", reader)
    tap(club, club.owner)
    after = sight("clubs", reader)
    assert ("Kemal" in before.draw(), "Kemal" in after.draw()) == (False, True)
    assert after.attributes("clubs") in signed_in(reader).get("/").text
    assert "Çınaraltı" not in signed_in(member()).get("/").text


def test_a_removed_member_leaves_the_match_to_a_bot(world):
    club = make_club(None, user := member(), rules=RULES)
    host, player = seated(world, club, club.owner), seated(world, club, user)
    for number in (2, 3):
        host.do(rooms.add_bot, number)
    host.do(rooms.start)
    members.remove(club, club.owner, user, world.now)
    assert (player.seat.has_left, host.table.status) == (True, Status.PLAYING)


def test_closing_a_club_down_empties_its_waiting_rooms_for_good(world):
    club = make_club()
    host = seated(world, club, club.owner)
    founding.wind_up(club, club.owner, world.now)
    assert not host.table.seats.exists()
    with pytest.raises(Refused):
        world.join(host, club.owner)
