"""Moves that a socket plays on its event loop."""

import pytest
from asgiref.sync import sync_to_async
from django.db import OperationalError, connection

from config.backends.postgres.loop_pool import LoopPool
from tables.models import LoggedMove, Seat, Table
from tables.play import moves
from tables.store import rows
from tests.tables.sockets.test_sockets import discard, open_socket, pair, players  # noqa: F401
from tests.tables.store.test_rows import values

# ruff: noqa: F811

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


async def play(socket, request_id, move):
    """The answer to a move. The socket's state is brought up to it."""
    frame = {"type": "move", "id": request_id, "version": socket.state["version"], "move": move}
    await socket.send_json_to(frame)
    ack = await socket.next("ack", id=request_id)
    socket.state = await socket.next("state", version=ack["version"])
    return ack


def throw(socket):
    return discard(socket)["move"]


@pytest.fixture
async def drawn(pair):
    """The second seat's socket in the middle of its turn, when it keeps the table."""
    first, second = pair
    ack = await play(first, "m1", throw(first))
    second.state = await second.next("state", version=ack["version"])
    await play(second, "m2", {"move": "draw"})
    return second


@pytest.fixture
def statements(monkeypatch):
    sent, run = [], LoopPool.run

    async def noting(pool, statement, values):
        sent.append(statement)
        return await run(pool, statement, values)

    monkeypatch.setattr(LoopPool, "run", noting)
    return sent


async def test_a_turn_reads_its_table_once_and_needs_no_thread(statements, drawn, players, monkeypatch):
    monkeypatch.delattr(moves, "submit")
    tile = throw(drawn)["tile"]
    await play(drawn, "m3", throw(drawn))
    assert [text.split()[0] for text in statements] == ["SELECT", "WITH", "SELECT", "WITH", "WITH"]
    assert drawn.state["events"] == [{"event": "discard", "seat": 1, "tile": tile}]
    stored = await sync_to_async(lambda: rows.read(players[0].table_id, None))()
    await drawn.send_json_to({"type": "sync", "id": "whole"})
    whole = await drawn.next("state", id="whole")
    assert (stored.table.version, stored.seats[1].own_turns) == (drawn.state["version"], 1)
    assert all(whole[key] == drawn.state[key] for key in ("table", "seats", "clock", "you", "game"))


async def test_rows_are_read_as_the_orm_reads_them(players, world):
    found = await connection.loop_pool().run(rows.READ, [players[0].table_id])
    live = rows.assemble(found, world.now, connection)
    assert values(live.table) == values(await Table.objects.aget())
    assert list(map(values, live.seats)) == [values(seat) async for seat in Seat.objects.all()]


async def test_a_change_in_the_middle_of_a_turn_is_not_written_over(drawn, players):
    await sync_to_async(players[0].leave)()
    await play(drawn, "m3", throw(drawn))
    assert drawn.state["seats"][0]["presence"] == "left"
    assert await LoggedMove.objects.acount() == 3


async def test_a_kept_table_gives_no_move_to_a_socket_that_has_lost_its_seat(drawn, players, monkeypatch):
    monkeypatch.setattr("tables.play.broadcast.publish", lambda group, message: None)
    await sync_to_async(players[1].connect)()
    await drawn.send_json_to(discard(drawn) | {"id": "m3"})
    assert await drawn.next("ack") == 4001
    assert await LoggedMove.objects.acount() == 2


async def test_a_refused_move_leaves_nothing_behind_for_the_next(drawn):
    await drawn.send_json_to(discard(drawn) | {"id": "m2"})
    assert (await drawn.next("ack", id="m2"))["repeat"] is True
    await drawn.send_json_to(discard(drawn) | {"id": "bad", "move": {"move": "draw"}})
    await drawn.next("refused", id="bad")
    await play(drawn, "m3", throw(drawn))
    assert len(drawn.state["game"]["rack"]) == 14
    assert [entry.request_id async for entry in LoggedMove.objects.order_by("pk")] == ["m1", "m2", "m3"]


async def test_a_write_whose_answer_is_lost_is_played_once(drawn, monkeypatch):
    run = LoopPool.run

    async def losing_the_answer(*arguments):
        await run(*arguments)
        raise OperationalError

    monkeypatch.setattr(LoopPool, "run", losing_the_answer)
    await drawn.send_json_to(discard(drawn) | {"id": "m3"})
    assert (await drawn.next("ack", id="m3"))["repeat"] is True
    assert await LoggedMove.objects.acount() == 3


async def test_the_pool_fails_once_when_the_server_hangs_up_and_then_connects_again():
    pool, other = connection.loop_pool(), connection.loop_pool()
    [(backend,)] = await pool.run("SELECT pg_backend_pid()", [])
    await other.run("SELECT pg_terminate_backend(%s, 20000)", [backend])
    with pytest.raises(OperationalError):
        await pool.run("SELECT 1", [])
    assert await pool.run("SELECT 1", []) == [(1,)]
