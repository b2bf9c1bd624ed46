import asyncio
import json
import weakref

import pytest
from asgiref.sync import sync_to_async
from autobahn.exception import Disconnected
from channels.testing import WebsocketCommunicator
from django.test import Client

from config.asgi import application
from tables.models import LoggedMove, Seat
from tables.play import broadcast
from tables.sockets import express, throttle
from tables.sockets.heartbeat import heart
from tables.talk.phrases import PHRASES
from tests.accounts.people import guest
from tests.tables.seats.test_hosting import seated

pytestmark = pytest.mark.django_db(transaction=True)


class Socket(WebsocketCommunicator):
    async def next(self, kind, **keys):
        """The next frame of this type, or the code with which the socket closes."""
        while True:
            message = await self.receive_output(timeout=20)
            if message["type"] == "websocket.close":
                return message["code"]
            frame = json.loads(message["text"])
            if frame["type"] == kind and keys.items() <= frame.items():
                return frame


@pytest.fixture
async def open_socket():
    sockets = []

    async def opened(user, table_id, origin=b"http://localhost", client=None, address=None):
        browser = client or Client()
        if user is not None and client is None:
            await browser.aforce_login(user)
        cookies = "; ".join(f"{name}={morsel.value}" for name, morsel in browser.cookies.items())
        headers = [(b"host", b"localhost"), (b"origin", origin), (b"cookie", cookies.encode())]
        socket = Socket(application, f"/ws/tables/{table_id}/" if table_id else "/ws/page/", headers)
        socket.scope["client"] = address and (address, 0)
        socket.client = browser
        socket.accepted, _ = await socket.connect(timeout=20)
        sockets.append(socket)
        return socket

    yield opened
    for socket in sockets:
        await socket.disconnect(timeout=20)


@pytest.fixture
def players(world):
    return world.match(people=2)


@pytest.fixture
async def pair(players, open_socket):
    """The starter's socket and the next seat's, each holding its whole state."""
    sockets = []
    for player in players:
        # A socket is accepted before it has its seat, so only its state fixes the order of the two.
        socket = await open_socket(player.user, player.table_id)
        socket.state = await socket.next("state")
        sockets.append(socket)
    return sockets


def discard(socket):
    move = {"move": "discard", "tile": socket.state["game"]["rack"][0]}
    return {"type": "move", "id": "m1", "version": socket.state["version"], "move": move}


async def test_a_move_is_stored_acknowledged_and_shown_to_the_next_seat(pair):
    first, second = pair
    await first.send_json_to(discard(first))
    ack = await first.next("ack", id="m1")
    state = await second.next("state", version=ack["version"])
    assert await LoggedMove.objects.acount() == 1
    assert state["events"] == [{"event": "discard", "seat": 0, "tile": first.state["game"]["rack"][0]}]
    assert state["game"]["rack"] == second.state["game"]["rack"]


@pytest.mark.usefixtures("no_collector")
async def test_a_closed_socket_is_freed_by_no_collection(pair):
    loop, freed = asyncio.get_running_loop(), asyncio.Event()
    # A thread may be the last to let go of one.
    watched = [weakref.ref(each, lambda _: loop.call_soon_threadsafe(freed.set)) for each in heart.sockets]
    await pair[0].disconnect(timeout=20)
    await asyncio.wait_for(freed.wait(), 20)
    assert sum(each() is None for each in watched) == 1


async def test_a_bad_frame_is_refused_with_its_cause_and_changes_nothing(pair):
    first, second = pair
    move = discard(first)
    cases = [
        ("{", "malformed", "not JSON"),
        ("[" * 5000, "malformed", "not JSON"),
        ("[]", "malformed", "object"),
        ("{}", "malformed", 'no "type"'),
        ('{"type": "dance"}', "malformed", '"type" is not valid'),
        ('{"type": ["move"]}', "malformed", '"type" is not valid'),
        ('{"type": "salt", "salt": "abc\\n"}', "malformed", '"salt"'),
        ('{"type": "arrange", "layout": "\\u0000"}', "malformed", '"layout"'),
        ('{"type": "arrange", "layout": "\\ud800"}', "malformed", "not JSON"),
        ('{"type": "add_bot", "seat": 4}', "malformed", '"seat"'),
        ('{"type": "start"}', "not_allowed", "before the deal"),
        (json.dumps({**move, "id": None}), "malformed", '"id"'),
        (json.dumps({**move, "version": "7"}), "malformed", '"version"'),
        (json.dumps({**move, "version": 10**30}), "stale", "moved on"),
        (json.dumps({**move, "move": {**move["move"], "seat": 1}}), "not_your_seat", "own seat"),
        (json.dumps({**move, "padding": "ş" * 8200}, ensure_ascii=False), "too_large", "16 KB"),
    ]
    for text, code, cause in cases:
        await first.send_to(text_data=text)
        refusal = await first.next("refused")
        assert (refusal["code"], cause in refusal["message"]) == (code, True), (text[:60], refusal)
    await first.send_to(bytes_data=b"\x00")
    assert (await first.next("refused"))["code"] == "malformed"
    await second.send_json_to({**move, "version": second.state["version"], "move": {"move": "draw"}})
    assert (await second.next("refused", id="m1"))["code"] == "not_your_turn"
    await first.send_json_to({"type": "sync", "id": "s"})
    assert (await first.next("state", id="s"))["version"] == second.state["version"]


async def test_frames_that_come_too_fast_are_refused_and_a_flood_is_cut_off(pair):
    first, _ = pair
    for socket in heart.sockets:
        socket.throttle.frames.per_second = socket.throttle.refusals.per_second = 0
    for _ in range(throttle.BURST):
        await first.send_to(text_data="?")
    await first.send_json_to(discard(first))
    assert (await first.next("refused", id="m1"))["code"] == "too_frequent"
    for _ in range(throttle.MOST_REFUSED + 1):
        await first.send_to(text_data="?")
    assert await first.next("nothing") == 4008
    assert not await LoggedMove.objects.aexists()


def test_a_socket_that_keeps_to_the_rate_is_never_refused():
    bucket = throttle.Throttle()
    assert all(bucket.allows(tick / 14) for tick in range(1000))
    assert sum(bucket.allows(100) for _ in range(100)) == 40


async def test_sorting_answers_with_the_whole_rack(pair):
    first, _ = pair
    await first.send_json_to({"type": "sort", "id": "s", "by": "pairs"})
    answer = await first.next("sorted", id="s")
    tiles = [*(tile for group in answer["groups"] for tile in group), *answer["rest"]]
    assert sorted(tiles) == sorted(first.state["game"]["rack"])


async def test_a_second_tab_takes_the_seat_and_the_first_is_told_why(pair, players, open_socket):
    tab = await open_socket(players[0].user, players[0].table_id)
    assert (await tab.next("state"))["seats"][0]["presence"] == "here"
    assert await pair[0].next("nothing") == 4001
    await pair[0].disconnect()
    assert (await Seat.objects.aget(user=players[0].user)).connected


async def test_a_closed_socket_is_shown_as_away(pair):
    await pair[0].disconnect(timeout=20)
    assert (await pair[1].next("state"))["seats"][0]["presence"] == "away"


async def test_leaving_is_acknowledged_and_then_the_socket_closes(pair):
    await pair[0].send_json_to({"type": "leave", "id": "bye"})
    assert (await pair[0].next("ack"))["id"] == "bye"
    assert await pair[0].next("nothing") == 4003


async def test_only_a_seated_player_gets_a_frame(players, open_socket):
    table_id = players[0].table_id
    assert await (await open_socket(None, table_id)).next("state") == 4003
    assert await (await open_socket(await sync_to_async(guest)(), table_id)).next("state") == 4003
    assert await (await open_socket(players[0].user, "nowhere")).next("state") == 4004


async def test_another_origin_is_refused(players, open_socket):
    socket = await open_socket(players[0].user, players[0].table_id, origin=b"http://localhost:8001")
    assert not socket.accepted


async def test_the_age_gate_holds_on_the_socket(players, open_socket):
    host = players[0].user
    host.date_of_birth = None
    await host.asave()
    assert await (await open_socket(host, players[0].table_id)).next("state") == 4003


@pytest.mark.parametrize("act", ["sign out", "change the password", "deactivate"])
async def test_a_socket_closes_at_once_when_its_credentials_lapse(pair, players, act):
    host = players[0].user
    if act == "sign out":
        await sync_to_async(pair[0].client.post)("/accounts/logout/")
    elif act == "deactivate":
        host.is_active = False
        await host.asave()
    else:
        host.set_password("another one 7")
        await host.asave()
    assert await pair[0].next("nothing") == 4003


async def test_the_heartbeat_shows_a_change_whose_announcement_was_lost(pair, world, monkeypatch):
    first, second = pair
    for module in (broadcast, express):
        monkeypatch.setattr(module, "announcements", lambda live, processes: [])
    await first.send_json_to(discard(first))
    ack = await first.next("ack")
    await heart.check(world.now)
    assert (await second.next("heartbeat"))["version"] == ack["version"] > second.state["version"]


async def test_the_heartbeat_mends_leases_and_closes_sockets_that_missed_their_notice(pair, players, world):
    host, friend = (Seat.objects.filter(user=player.user) for player in players)
    await host.aupdate(connected=False, excused=True, absent_since=world.now)
    await friend.aupdate(connection="elsewhere")
    await heart.check(world.now)
    assert await pair[1].next("nothing") == 4001
    assert await host.filter(connected=True, excused=False, absent_since=None).aexists()
    assert (await friend.aget()).connected
    await heart.check(world.now)
    assert not (await friend.aget()).connected


async def test_chat_passes_by_a_players_other_tabs(players, pair, open_socket):
    lobby = await open_socket(players[0].user, None)
    # By the second answer, the tab has met the first line.
    for _ in range(2):
        await pair[1].send_json_to({"type": "phrase", "phrase": next(iter(PHRASES))})
        await pair[0].next("chat")
        await lobby.send_json_to({"type": "sync"})
        assert await lobby.receive_json_from(timeout=20) == {"type": "heartbeat"}


async def test_anybody_may_watch_a_tournaments_table_and_no_other(players, world, open_socket):
    first, _ = await sync_to_async(lambda: [player.arrive() for player in seated(world)])()
    assert await (await open_socket(None, f"{players[0].table_id}/watch")).next("state") == 4004
    spectator = await open_socket(None, f"{first.table_id}/watch")
    assert (await spectator.next("state"))["you"]["seat"] is None
    await spectator.send_json_to({"type": "leave"})
    assert (await spectator.next("refused"))["code"] == "not_allowed"
    await sync_to_async(first.play_turn)()
    state = await spectator.next("state")
    assert state["events"]
    assert not state["game"]["rack"]


async def test_a_frame_for_a_peer_that_is_closing_is_dropped_and_stops_no_heartbeat(pair, players, world):
    tried = []

    async def refuse(message):
        tried.append(message)
        raise Disconnected("Attempt to send on a closed protocol")

    closing = next(socket for socket in heart.sockets if socket.caller.user_id == players[0].user.pk)
    closing.base_send = refuse
    await heart.check(world.now)
    assert tried
    assert (await pair[1].next("heartbeat"))["version"] == pair[1].state["version"]


async def test_a_socket_that_gave_up_before_it_was_seated_does_not_displace_the_next(pair):
    first, _second = pair
    leases = Seat.objects.values_list("connection", "connected")
    before = [lease async for lease in leases.all()]
    late = Socket(application, first.scope["path"], first.scope["headers"])
    late.input_queue.put_nowait({"type": "websocket.connect"})
    late.input_queue.put_nowait({"type": "websocket.disconnect", "code": 1006})
    await late.wait(timeout=20)
    assert [lease async for lease in leases.all()] == before
