"""A room that its host lists in the lobby."""

from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async
from django.test import Client

from accounts.social import friends
from tables.lobby import rooms
from tables.models import Career, Seat, Table
from tables.play import broadcast
from tables.refusals import Refused
from tables.seats import presence
from tables.sockets.requests import parse
from tables.talk import voice
from tables.talk.company import company_of
from tests.accounts.moderation.staff import signed_in
from tests.accounts.people import member
from tests.tables.lobby.test_hall import listed
from tests.tables.running.evening import end_hand
from tests.tables.sockets.test_sockets import open_socket  # noqa: F401
from tests.tables.talk.talking import request


def set_listed(player, is_listed):
    player.do(parse({"type": "list_room", "listed": is_listed}).run)
    return player


def begin(host):
    for number in {0, 1, 2, 3} - set(host.table.seats.values_list("number", flat=True)):
        host.do(rooms.add_bot, number)
    host.do(rooms.start)


@pytest.fixture
def host(world):
    user = member("Nermin", vip_until=world.now + timedelta(days=1))
    return set_listed(world.open_room(user, "101-rounds", rising=True, hands=7), True)


def test_a_room_is_listed_as_it_is_made_or_later_with_its_rules_in_a_few_words(world, host):
    private = world.open_room(member("Gizli"))
    signed_in(member("Cemal")).post("/rooms/new/", {"preset": "classic", "listed": "on"})
    page = listed().draw()
    assert all(words in page for words in ("Nermin", "Rising bar", "7 hands", "Cemal", "Usual rules"))
    assert "Gizli" not in page
    assert [each.frame["table"]["listed"] for each in (host, private)] == [True, False]


def test_anybody_sits_without_the_code_for_as_long_as_it_is_listed(world, host, client):
    address = f"/tables/{host.table_id}/sit/"
    assert "Rising bar" in client.get(address).text
    assert "18 or older to play" in client.post(address, follow=True).text
    assert client.post(address, {"adult": "on"}).url == host.table.get_absolute_url()
    set_listed(host, False)
    assert "Nermin" not in listed().draw()
    for way in (address, f"/tables/{host.table_id}/watch/"):
        assert Client().get(way).status_code == 404


def test_an_earlier_match_is_no_way_into_a_room_that_has_become_private(world, host):
    begin(host)
    end_hand(world, host)
    again = host.again().arrive()
    assert "Nermin" in listed().draw()
    set_listed(again, False)
    answer = signed_in(member()).post(f"/tables/{host.table_id}/sit/", follow=True)
    assert "no longer open to everybody" in answer.text
    assert host.table.code not in answer.text
    assert again.table.seats.exclude(user=None).count() == 1
    assert not Career.objects.exists()


def test_only_its_own_host_lists_a_room_and_only_before_the_deal(world):
    host = world.open_room()
    stand_in = world.join(host, member())
    host.leave()
    with pytest.raises(Refused, match="Only the host"):
        set_listed(stand_in, True)
    (player,) = world.match(people=1)
    with pytest.raises(Refused, match="before the deal"):
        set_listed(player, True)


def test_a_room_that_everybody_has_left_is_not_shown(world, host):
    host.do(presence.disconnect)
    assert "Nermin" in listed().draw()
    world.wait(46)
    assert "Nermin" not in listed().draw()


def test_a_block_or_a_removal_keeps_a_player_from_seeing_sitting_and_watching(world, host):
    blocked, removed = member(), member()
    friends.block(host.user, blocked, world.now)
    host.do(rooms.remove, world.join(host, removed).seat.number)
    for user in (blocked, removed):
        browser = signed_in(user)
        assert "Nermin" not in listed(user).draw()
        assert "You cannot join" in browser.post(f"/tables/{host.table_id}/sit/", follow=True).text
        assert browser.get(f"/tables/{host.table_id}/watch/").status_code == 404
    assert Seat.objects.count() == 1


@pytest.mark.django_db(transaction=True)
async def test_a_spectator_is_cut_off_by_the_hosts_block(world, host, open_socket):  # noqa: F811
    user = await sync_to_async(member)()
    spectator = await open_socket(user, f"{host.table_id}/watch")
    assert (await spectator.next("state"))["table"]["code"] is None
    await sync_to_async(friends.block)(host.user, user, world.now)
    assert await spectator.next("refused") == 4004


def test_no_page_tells_the_code_to_somebody_without_a_seat(world, host):
    table, browser = host.table, signed_in(member())
    assert table.code in signed_in(host.user).get(table.get_absolute_url()).text

    def check(*pages):
        for page in ("/", *(f"/tables/{table.pk}/{page}" for page in pages)):
            answer = browser.get(page)
            assert (answer.status_code, table.code in answer.text) == (200, False), page

    check("", "watch/", "sit/", "summary/", "fair/")
    begin(host)
    end_hand(world, host)
    check("", "watch/", "sit/", "summary/", "fair/")


def test_spectators_go_on_to_the_rooms_next_match(world, host, monkeypatch):
    begin(host)
    Table.objects.update(is_watched=True)
    end_hand(world, host)
    sent = []
    monkeypatch.setattr(
        broadcast, "publish", lambda group, message: sent.append((group, message.get("frame")))
    )
    goto = {"type": "goto", "id": None, "url": f"/tables/{host.again().table_id}/watch/"}
    assert (broadcast.spectators_group(host.table_id), broadcast.encode(goto)) in sent


def test_a_guest_has_only_the_phrases_in_an_open_room(world, host):
    guest = world.join(host)
    with pytest.raises(Refused, match="phrases"):
        request(guest, "chat", text="Selam")
    set_listed(host, False)
    assert request(guest, "talk")["chat"]["typing"]


def test_with_no_relay_listing_a_room_ends_its_direct_calls_and_allows_no_new_one(world, host):
    friend = world.join(set_listed(host, False))
    for player in (host, friend):
        request(player, "join_voice", direct=True)
    assert voice.roster(company_of(host.caller), world.now).frame["peers"]
    set_listed(host, True)
    assert voice.roster(company_of(host.caller), world.now).frame["peers"] == []
    with pytest.raises(Refused, match="private rooms only"):
        request(world.join(host), "join_voice", direct=True)
