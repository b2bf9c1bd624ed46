"""Walks every route and live part that could show what is a closed club's."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts.clubs import announcements, founding, members
from accounts.models import User
from accounts.social import friends
from tables.clubs import rooms
from tables.models import Table
from tables.models.review import Share
from tables.refusals import Unseated
from tables.review import reviews
from tables.sockets.threads import in_thread
from tables.talk.evidence import lately_heard
from tests.accounts.moderation.staff import signed_in
from tests.accounts.parts import sight
from tests.accounts.people import guest, member
from tests.site.test_lingering import addresses, ask, undone
from tests.support.clubs import make_club
from tests.tables.review.matches import finished
from tests.tables.sockets.test_sockets import open_socket  # noqa: F401
from tests.tables.talk import talking
from tests.tables.world import Player

NAME, NEWS = "Quillon", "Vortigern"
INSIDE = {
    *("club", "club_members", "lobby", "room", "profile", "table", "table_summary", "watch", "fair"),
    *("record", "replay", "replay_hand", "review", "review_findings"),
    *("clubs part", "clubrooms part", "clubnews part", "clubpeople part", "review part"),
}


class Scene:
    """Quillon is in a room, and has shared two matches with the reader: a room's and an event's."""

    def __init__(self, world, access):
        self.reader = reader = member()
        self.club = club = make_club(member(NAME, last_seen=world.now), reader, access=access)
        announcements.announce(club, club.owner, NEWS, world.now)
        self.played = [finished([club.owner, reader], kind) for kind in ("club_room", "tournament")]
        Table.objects.update(club=club, code="PLAYED")
        for table in self.played:
            Share.objects.create(seat=table.seats.first(), shared_at=world.now)
        reviews.ask_for(self.played[0].seats.get(user=reader), world.now)
        self.room = rooms.sit(club, club.owner, world.now)

    def seen_by(self, user):
        """The routes and parts that show the club's people or words, or that answer for its tables."""
        club, browser, seen = self.club, signed_in(user) if user else Client(), set()
        tables = [table.pk for table in (*self.played, self.room)]
        values = {"club_id": [club.pk], "table_id": tables, "code": [self.room.code], "pk": [self.reader.pk]}
        for key, address in addresses(**values):
            with undone():
                if address.startswith("/tables/"):
                    seen |= {key} if browser.get(address).status_code == 200 else set()
                elif key == "lobby" or address.startswith(("/clubs/", "/rooms/", "/players/")):
                    text = ask(browser, "get", address)
                    seen |= {key} if NAME in text or NEWS in text else set()
        names = ["clubs", *(f"{part}/{club.pk}" for part in ("clubrooms", "clubnews", "clubpeople"))]
        for name in (*names, f"review/{tables[0]}"):
            seen |= {name.partition("/")[0] + " part"} if sight(name, user).draw() else set()
        return seen


@pytest.mark.slow
def test_a_closed_club_shows_its_members_everything_and_others_nothing_once_they_have_gone_either(world):
    scene = Scene(world, "approval")
    club, reader = scene.club, scene.reader
    assert scene.seen_by(reader) >= INSIDE
    assert [scene.seen_by(each) for each in (None, guest(), member())] == [set()] * 3
    members.remove(club, club.owner, reader, world.now)
    assert scene.seen_by(reader) == set()
    with pytest.raises(Unseated):
        Player(world, reader, scene.played[0]).connect()


def test_an_open_club_shows_anybody_its_members_and_matches_until_it_closes(world, client):
    scene = Scene(world, "open")
    pages = [reverse("club_members", args=[scene.club.pk]), reverse("replay", args=[scene.played[0].pk])]
    assert [NAME in client.get(page).text for page in pages] == [True, True]
    founding.edit(scene.club, scene.club.owner, world.now, access="approval")
    assert [client.get(page).status_code for page in pages] == [404, 404]


def test_a_friend_is_not_told_of_the_table_at_which_a_member_sits(world):
    scene, friend = Scene(world, "invitation"), member()
    friends.befriend(friend, scene.club.owner, world.now)
    friends.befriend(scene.club.owner, friend, world.now)
    page = signed_in(friend).get("/").text
    assert (NAME in page, scene.room.pk in page, scene.club.name in page) == (True, False, False)


@pytest.mark.django_db(transaction=True)
async def test_spectators_are_cut_off_when_the_club_closes_and_when_they_leave_it(world, open_socket):  # noqa: F811
    scene = await in_thread(Scene, world, "open")
    club, path, reader = scene.club, f"{scene.room.pk}/watch", await User.objects.aget(pk=scene.reader.pk)
    outsider, fellow = await open_socket(None, path), await open_socket(reader, path)
    assert [(await each.next("state"))["you"]["seat"] for each in (outsider, fellow)] == [None, None]
    await in_thread(lambda: founding.edit(club, club.owner, world.now, access="approval"))
    assert await outsider.next("refused") == 4004
    assert (await fellow.next("state"))["table"]["id"] == scene.room.pk
    await in_thread(members.leave, club, reader, world.now)
    assert await fellow.next("refused") == 4004


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("access", ["approval", "open"])
async def test_a_removed_member_loses_a_finished_tables_chat_unless_the_club_is_open(
    world,
    open_socket,  # noqa: F811
    access,
):
    scene = await in_thread(Scene, world, access)
    club, table_id = scene.club, scene.played[0].pk
    owner, removed = [await open_socket(user, table_id) for user in (club.owner, scene.reader)]
    for each in (owner, removed):
        await talking.ask(each, "talk")
    await in_thread(members.remove, club, club.owner, scene.reader, world.now)
    await talking.ask(owner, "chat", text="Good game")
    assert (await owner.next("chat"))["text"] == "Good game"
    heard, reportable = await removed.next("chat"), await in_thread(lately_heard, scene.reader, world.now)
    if access == "open":
        assert (heard["text"], len(reportable)) == ("Good game", 1)
    else:
        assert (heard, reportable) == (4003, [])
