import asyncio
from contextlib import ExitStack

import pytest

from tables.sockets import door
from tables.sockets.closes import Close


@pytest.fixture
async def hall(monkeypatch):
    """Behind the door, each socket is still being opened until the test says that it has arrived."""
    monkeypatch.setattr(door.random, "random", lambda: 0)
    inside, sent, tasks = [], [], []

    async def application(scope, receive, send):
        inside.append(scope)
        await asyncio.Event().wait()

    async def keep(message=None):
        sent.append(message)

    async def knock(path=None, turns=1):
        if path:
            tasks.append(asyncio.create_task(entrance({"path": path}, keep, keep)))
        for _ in range(turns):
            await asyncio.sleep(0)
        return [scope["path"] for scope in inside]

    entrance = door.SeatsFirst(application)
    for _ in range(door.CROWD):
        await knock("/ws/tables/a/")
    yield knock, inside, sent
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    assert not entrance.arriving


async def test_in_a_crowd_a_seat_goes_before_a_tab_that_came_first(hall):
    knock, inside, _ = hall
    assert "/ws/page/" not in await knock("/ws/page/")
    assert (await knock("/ws/tables/b/"))[-1] == "/ws/tables/b/"
    for scope in inside:
        scope["arrived"]()
    assert (await knock(turns=2))[-1] == "/ws/page/"


async def test_a_tab_waits_for_the_sockets_threads_to_catch_up_but_is_not_turned_away_for_them(hall):
    knock, inside, _ = hall
    with ExitStack() as queue:
        for scope in inside:
            scope["arrived"]()
            queue.enter_context(door.precedence.rests[door.Rank.SOCKET].broken())
        assert "/ws/page/" not in await knock("/ws/page/")
        assert inside[0]["is_crowded"]()
        assert (await knock(turns=door.MOST_WAITS + 2))[-1] == "/ws/page/"


async def test_pages_wait_from_when_a_throng_queues_for_seats_until_it_is_in(hall):
    knock, inside, _ = hall
    while len(inside) < door.THRONG:
        assert door.precedence.door_rests.is_set()
        await knock("/ws/tables/a/")
    for scope in inside[door.CROWD - 1 :]:
        assert not door.precedence.door_rests.is_set()
        scope["arrived"]()
    assert door.precedence.door_rests.is_set()


async def test_a_tab_that_has_waited_long_is_told_to_try_again(hall):
    knock, _, sent = hall
    assert "/ws/page/" not in await knock("/ws/page/", turns=door.MOST_WAITS + 2)
    assert sent[-1] == {"type": "websocket.close", "code": Close.TRY_AGAIN}
