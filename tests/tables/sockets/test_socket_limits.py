"""What one client can cost, and what a socket does when the database is away."""

import asyncio

import pytest
from django.db import InterfaceError, OperationalError

from tables.sockets import base, door
from tables.sockets.consumer import switchboard
from tables.sockets.heartbeat import heart
from tables.store import rows
from tests.tables.sockets.test_sockets import discard, open_socket, pair, players  # noqa: F401

# ruff: noqa: F811

on_sockets = pytest.mark.django_db(transaction=True)


def test_a_visitor_holds_no_more_than_the_limit_however_slowly_it_opens():
    counter = door.Counter()
    assert [counter.enter("a", 3, hour * 3600) for hour in range(4)] == [True, True, True, False]
    assert counter.enter("b", 3, 4 * 3600)
    counter.leave("a", 4 * 3600)
    assert counter.enter("a", 3, 4 * 3600)


def test_opening_and_closing_over_and_over_is_held_to_a_rate():
    counter = door.Counter()

    def visit(now):
        if entered := counter.enter("a", 20, now):
            counter.leave("a", now)
        return entered

    assert sum(visit(0) for _ in range(100)) == 20
    assert sum(visit(5) for _ in range(100)) == 5
    assert counter.enter("b", 20, 25)
    assert list(counter.visitors) == ["b"]


@on_sockets
async def test_a_user_over_the_limit_is_turned_away_and_keeps_the_seat(
    pair, players, open_socket, monkeypatch
):
    monkeypatch.setattr(door, "PER_USER", 1)
    assert await (await open_socket(players[0].user, players[0].table_id)).next("state") == 4008
    await pair[0].send_json_to(discard(pair[0]))
    assert (await pair[0].next("ack"))["id"] == "m1"


@on_sockets
async def test_an_address_over_the_limit_is_turned_away_and_another_is_not(players, open_socket, settings):
    settings.SOCKETS_PER_ADDRESS = 1
    first, second = players
    assert (await (await open_socket(first.user, first.table_id, address="2001:db8::1")).next("state"))["you"]
    assert (
        await (await open_socket(second.user, second.table_id, address="2001:db8::2")).next("state") == 4008
    )
    assert (await (await open_socket(second.user, second.table_id, address="192.0.2.1")).next("state"))["you"]


@on_sockets
@pytest.mark.parametrize(
    "limit", ["tables.sockets.door.PER_USER", "django.conf.settings.SOCKETS_PER_ADDRESS"]
)
async def test_tabs_that_only_look_on_never_use_up_the_sockets_for_seats(
    players, open_socket, monkeypatch, limit
):
    monkeypatch.setattr(limit, 1)
    user, table_id = players[0].user, players[0].table_id
    await open_socket(user, None, address="192.0.2.1")
    for path in (None, f"{table_id}/watch"):
        assert await (await open_socket(user, path, address="192.0.2.1")).next("state") == 4008
    assert (await (await open_socket(user, table_id, address="192.0.2.1")).next("state"))["you"]


@on_sockets
async def test_a_busy_sockets_inbox_is_bounded_and_its_table_is_still_served(pair, players):
    stuck = next(socket for socket in heart.sockets if socket.caller.user_id == players[1].user.pk)
    released = asyncio.Event()
    stuck.hold_up = lambda message: released.wait()
    stuck.post({"type": "hold.up"})
    for _ in range(10 * base.MOST_WAITING):
        stuck.post({"type": "table.changed", "version": 0})
    assert stuck._inbox.qsize() <= base.MOST_WAITING + 1
    await pair[0].send_json_to(discard(pair[0]))
    assert (await pair[0].next("ack"))["id"] == "m1"
    released.set()
    assert await pair[1].next("nothing") == 4008


@on_sockets
async def test_nothing_is_kept_of_a_closed_socket(pair, players):
    layer = next(iter(heart.sockets)).layer
    for socket in pair:
        await socket.disconnect(timeout=20)
    assert players[0].table_id not in switchboard.tables
    assert not heart.sockets
    assert not [group for group in layer.listeners.groups if not group.startswith("process.")]
    assert [visitor.held for visitor in door.counter.visitors.values()] == [0, 0]


@on_sockets
async def test_only_a_socket_that_has_been_told_nothing_for_a_while_gets_a_heartbeat(pair, players, world):
    quiet = next(socket for socket in heart.sockets if socket.caller.user_id == players[0].user.pk)
    quiet.told_at -= 3600
    told = {socket: socket.told_at for socket in heart.sockets}
    await heart.check(world.now, quiet=3600)
    assert (await pair[0].next("heartbeat"))["version"] == pair[1].state["version"]
    assert [socket for socket in heart.sockets if socket.told_at != told[socket]] == [quiet]


def failing(error):
    def fail(*arguments):
        raise error

    return fail


@on_sockets
@pytest.mark.parametrize("error", [OperationalError, InterfaceError])
async def test_a_move_that_the_database_fails_can_be_sent_again(pair, monkeypatch, error):
    first, _ = pair
    with monkeypatch.context() as patch:
        patch.setattr(rows, "move_statements", failing(error))
        await first.send_json_to(discard(first))
        assert (await first.next("refused", id="m1"))["code"] == "unavailable"
    await first.send_json_to(discard(first))
    assert (await first.next("ack", id="m1"))["repeat"] is False


@on_sockets
@pytest.mark.parametrize("step", ["tables.seats.presence.connect", "tables.sockets.identity.owner_of"])
async def test_a_socket_that_the_database_cannot_seat_is_told_to_try_again(
    players, open_socket, monkeypatch, step
):
    monkeypatch.setattr(step, failing(OperationalError))
    assert await (await open_socket(players[0].user, players[0].table_id)).next("state") == 4013


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("end", [("door.CROWD", 8), ("consumer.TALK_WAIT_SECONDS", 0.1)])
async def test_talk_waits_until_a_crowd_has_its_seats_but_not_for_ever(pair, monkeypatch, end):
    monkeypatch.setattr("tables.sockets.consumer.random.uniform", lambda *_seconds: 0.2)
    monkeypatch.setattr("tables.sockets.door.CROWD", 0)
    for kind in ("talk", "sync"):
        await pair[0].send_json_to({"type": kind, "id": kind})
    while (frame := await pair[0].receive_json_from(timeout=20)).get("id") is None:
        pass
    assert frame["id"] == "sync"
    monkeypatch.setattr(f"tables.sockets.{end[0]}", end[1])
    assert (await pair[0].next("talk"))["id"] == "talk"
