import asyncio
import threading

import pytest

from tables.sockets import precedence as module
from tables.sockets.precedence import Precedence


class Rest(threading.Event):
    """It counts the waits, and lets each run out at once."""

    waits = 0

    def wait(self, timeout=None):
        self.waits += 1
        return False


@pytest.fixture
def order(monkeypatch):
    monkeypatch.setattr(module, "OWED_SECONDS", 0)
    order = Precedence()
    order.loop_rests, order.play_rests = Rest(), Rest()
    order.loop_rests.set()
    order.play_rests.set()
    return order


def test_pages_stand_aside_for_play_unless_they_hold_locks(order):
    with order.playing():
        order.stand_aside()
        with order.behind():
            order.stand_aside(holds_locks=True)
            assert order.play_rests.waits == 0
            order.stand_aside()
    with order.behind():
        order.stand_aside()
    assert order.play_rests.waits == 1


def test_a_page_waits_for_play_only_until_its_patience_is_spent(order):
    with order.playing(), order.behind(1e-12):
        order.stand_aside()
        order.stand_aside()
    assert order.play_rests.waits == 1


def test_a_thread_that_has_waited_its_longest_goes_on_for_a_while(order, monkeypatch):
    monkeypatch.setattr(module, "OWED_SECONDS", 3600)
    order.loop_rests.clear()
    for _ in range(3):
        order.stand_aside()
    assert order.loop_rests.waits == 1


def test_threads_stand_aside_while_the_loop_is_awake_and_the_loop_never_does(order):
    async def run():
        order.watch(asyncio.get_running_loop())
        await asyncio.sleep(0.001)
        order.stand_aside()
        assert order.loop_rests.waits == 0
        thread = threading.Thread(target=order.stand_aside)
        thread.start()
        thread.join()
        assert order.loop_rests.waits == 1
        assert await asyncio.to_thread(threading.Event.wait, order.loop_rests, 20)

    asyncio.run(run())
