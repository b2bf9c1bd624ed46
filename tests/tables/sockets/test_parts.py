"""What an open page hears over its socket, and what it never does."""

import re
import time
from datetime import timedelta
from itertools import count
from unittest.mock import Mock

import pytest
from asgiref.sync import sync_to_async
from django.test import Client
from django.utils import timezone

from accounts import notices
from accounts.models import User
from accounts.social import friends
from accounts.social.invitations import invite
from tables.lobby.hall import listing
from tables.sockets import crier as crying
from tables.sockets.crier import crier
from tables.sockets.precedence import Rest, precedence
from tests.accounts.people import member
from tests.tables.sockets.test_sockets import open_socket, pair, players  # noqa: F401

# ruff: noqa: F811

pytestmark = pytest.mark.django_db(transaction=True)

HOURS = count(3600, 3600)


@pytest.fixture(autouse=True)
def by_hand(monkeypatch):
    """The crier looks only when a test says so."""
    monkeypatch.setattr(crying, "TICK_SECONDS", 3600)


@pytest.fixture
def people(world):
    ayse, can, stranger = member("Ayşe"), member("Can"), member("Deniz")
    friends.befriend(ayse, can, world.now)
    friends.befriend(can, ayse, world.now)
    return ayse, can, stranger


@pytest.fixture
def tab(open_socket):
    async def opened(user, client=None, **stamps):
        socket = await open_socket(user, None, client=client)
        await socket.send_json_to({"type": "follow", "parts": stamps})
        assert await heard(socket) == []
        return socket

    return opened


async def heard(socket):
    """Every frame that has been sent so far."""
    await socket.send_json_to({"type": "sync"})
    frames = []
    while (frame := await socket.receive_json_from(timeout=20))["type"] != "heartbeat":
        frames.append(frame)
    return frames


async def look():
    await crier.refresh(timezone.now(), time.monotonic() + next(HOURS))


async def test_an_invitation_reaches_its_guest_alone_without_waiting_for_a_look(
    world, people, tab, monkeypatch
):
    monkeypatch.setattr(crying, "TICK_SECONDS", 0.01)
    ayse, can, stranger = people
    invited, others = await tab(can, inbox=""), [await tab(stranger, inbox=""), await tab(None, inbox="")]
    crier.audiences["inbox"].looked_at = float("inf")
    await crier.refresh(world.now, 0)
    await sync_to_async(invite)(ayse, can, "/rooms/ABC/", world.now)
    assert "<strong>Ayşe</strong> invites you" in (await invited.next("part", name="inbox"))["content"]
    assert [await heard(each) for each in others] == [[], []]


async def test_a_summons_is_not_held_back_by_the_throng_that_it_calls(people, tab, monkeypatch):
    monkeypatch.setattr(crying, "TICK_SECONDS", 0.01)
    monkeypatch.setattr(precedence, "door_rests", door := Rest())
    door.wait = waits = Mock()
    socket = await tab(people[0])
    with door.broken():
        await socket.send_json_to({"type": "follow", "parts": {"summons": "stale"}})
        assert (await socket.next("part", name="summons"))["stamp"] != "stale"
    waits.assert_not_called()


async def test_a_tab_is_sent_only_what_is_newer_than_its_page_and_a_hidden_one_nothing(world, people, tab):
    await (browser := Client()).aforce_login(people[0])
    page = (await sync_to_async(browser.get)("/")).text
    stamps = dict(re.findall(r'data-part="(\w+)" data-stamp="(\w*)"', page))
    assert set(stamps) == {"banner", "inbox", "summons", "lobby", "crowd", "friends"}
    await User.objects.aupdate(last_seen=None)
    socket = await tab(people[0], browser, **stamps)
    await look()
    assert await heard(socket) == []

    await socket.send_json_to({"type": "follow", "parts": {}})
    await heard(socket)
    await sync_to_async(world.play_now)(people[1])
    await sync_to_async(notices.send)(people[0].pk, "Hello", key="k", now=world.now)
    await look()
    assert (await heard(socket), crier.audiences) == ([], {})

    await socket.send_json_to({"type": "follow", "parts": stamps})
    await heard(socket)
    for _ in range(2):
        await look()
    sent = {frame["name"]: frame["content"] for frame in await heard(socket)}
    assert sent.keys() == {"inbox", "lobby", "crowd"}
    assert "1 unread message" in sent["inbox"]
    assert "Can" in sent["lobby"]


async def test_the_lobby_is_drawn_once_a_language_and_a_block_hides_a_table_from_one_reader(
    world, people, tab, monkeypatch
):
    ayse, can, stranger = people
    await sync_to_async(friends.block)(ayse, stranger, world.now)
    await sync_to_async(world.play_now)(ayse)
    (turkish := Client()).cookies["django_language"] = "tr"
    tabs = [await tab(user, lobby="") for user in (can, None, None, stranger)] + [
        await tab(None, turkish, lobby="")
    ]
    drawings, draw = [], listing._draw
    monkeypatch.setattr(listing, "_draw", lambda *facts: drawings.append(facts) or draw(*facts))
    await look()
    shown = [(await heard(each))[0]["content"] for each in tabs]
    assert ["Ayşe" in html for html in shown] == [True, True, True, False, True]
    assert ("Serbest" in shown[-1], len(drawings)) == (True, 3)


async def test_a_summons_comes_over_a_tables_own_socket_and_one_tab_is_told(world, pair, players, tab):
    seated, other = pair[0], await tab(players[0].user, summons="")
    await seated.send_json_to({"type": "follow", "parts": {"summons": ""}})
    await seated.send_json_to({"type": "sync", "id": "followed"})
    await seated.next("state", id="followed")
    await sync_to_async(notices.summon)(players[0].user.pk, "/rules/", timezone.now() + timedelta(minutes=1))
    await look()
    await seated.next("part", name="summons", content="/rules/")
    await seated.send_json_to({"type": "come"})
    assert (await seated.next("summons"))["url"] == "/rules/"
    await other.send_json_to({"type": "come"})
    assert [frame["type"] for frame in await heard(other)] == ["part"]


@pytest.mark.parametrize("how", ["sign-out", "password", "ban"])
async def test_a_socket_loses_its_rights_at_once_and_does_not_regain_them(world, people, tab, how):
    user = people[0]
    socket = await tab(user, inbox="")
    (same_cookie := Client()).cookies["sessionid"] = socket.client.cookies["sessionid"].value
    if how == "sign-out":
        await sync_to_async(socket.client.post)("/accounts/logout/")
    else:
        user.is_banned, user.password = how == "ban", user.password + "x" * (how == "password")
        await user.asave()
    assert await socket.next("part") == 4013
    await sync_to_async(notices.send)(user.pk, "Hello", key="k", now=world.now)
    again = await tab(user, same_cookie, inbox="")
    await look()
    assert await heard(again) == []


async def test_an_idle_tab_keeps_its_user_online_and_a_lost_recheck_is_made_up_for(world, people, tab):
    ayse, can, _stranger = people
    staying, ended = await tab(ayse), await tab(can)
    await User.objects.filter(pk=can.pk).aupdate(password="changed")
    await crier.go_round(later := world.now + timedelta(minutes=10))
    assert await staying.next("heartbeat")
    assert await ended.next("part") == 4013
    assert [user async for user in User.objects.filter(last_seen=later)] == [ayse]


@pytest.mark.parametrize(
    "stamps",
    [
        {"secrets": ""},
        {"event/x": ""},
        {"lobby/1": ""},
        {"lobby": 1},
        [],
        {f"news/{n}": "" for n in range(9)},
    ],
)
async def test_a_bad_follow_is_refused_by_name_and_changes_nothing(tab, stamps):
    socket = await tab(None, lobby="")
    await socket.send_json_to({"type": "follow", "parts": stamps})
    assert '"parts" is not valid' in (await socket.next("refused"))["message"]
    assert list(crier.audiences) == ["lobby"]


async def test_a_part_that_fails_holds_up_no_other_and_nothing_is_kept_of_a_closed_tab(
    tab, monkeypatch, caplog
):
    socket = await tab(None, **{"lobby": "", "event/999/1/0/1": "old"})
    monkeypatch.setattr(listing, "of", None)
    await look()
    assert [(frame["stamp"], frame["content"]) for frame in await heard(socket)] == [("", "")]
    assert "The part lobby could not be drawn" in caplog.text
    await socket.disconnect(timeout=20)
    assert (crier.followers, crier.audiences) == ({}, {})


async def test_many_costly_parts_take_turns_and_hold_up_no_summons(people, tab, monkeypatch):
    monkeypatch.setattr(crying, "SHARE_SECONDS", 0)
    pages = [f"event/999/{page}/0/1" for page in (1, 2, 3)]
    greedy, member_tab = await tab(None, **dict.fromkeys(pages, "old")), await tab(people[0], summons="")
    await sync_to_async(notices.summon)(people[0].pk, "/rules/", timezone.now() + timedelta(minutes=1))
    await look()
    assert [frame["content"] for frame in await heard(member_tab)] == ["/rules/"]
    for name in pages:
        assert [frame["name"] for frame in await heard(greedy)] == [name]
        await look()
