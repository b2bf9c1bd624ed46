import asyncio
import threading
from unittest.mock import Mock

import pytest
from django.db import connection, transaction
from django.utils import timezone

from tables.models import Outage, Pulse
from tables.sockets import precedence as module
from tables.sockets.precedence import Precedence, Rank


class Rest(module.Rest):
    """It counts the waits, and lets each run out at once."""

    waits = 0

    def wait(self, timeout=None):
        self.waits += 1
        return False


@pytest.fixture
def order(monkeypatch):
    monkeypatch.setattr(module, "OWED_SECONDS", 0)
    order = Precedence()
    order.rests = {rank: Rest() for rank in Rank}
    return order


@pytest.mark.parametrize(
    ("rank", "holds_locks", "waits_for"),
    [
        (Rank.LOOP, False, ""),
        (Rank.MOVE, True, "LOOP"),
        (Rank.PAGE, False, "LOOP MOVE"),
        (Rank.SOCKET, True, "LOOP MOVE PAGE"),
        (Rank.SPARE, True, "LOOP MOVE PAGE"),
        (Rank.SPARE, False, "LOOP MOVE PAGE SOCKET"),
    ],
)
def test_a_thread_stands_aside_for_those_above_it_while_they_have_work(
    order, monkeypatch, rank, holds_locks, waits_for
):
    monkeypatch.setattr(module, "connection", Mock(vendor="postgresql", in_atomic_block=holds_locks))
    order.take(rank)
    order.stand_aside()
    assert not any(rest.waits for rest in order.rests.values())
    for rest in order.rests.values():
        rest.clear()
    order.stand_aside()
    assert [above.name for above, rest in order.rests.items() if rest.waits] == waits_for.split()


async def test_work_that_lasts_loses_its_lead_and_ends_no_others(order):
    rest = order.rests[Rank.MOVE]
    with rest.broken(1e-9):
        assert not rest.is_set()
        await asyncio.sleep(0.001)
        assert rest.is_set()
        with rest.broken(), rest.broken(3600):
            pass
        assert rest.is_set()
    with rest.broken():
        with rest.broken(1e-9):
            await asyncio.sleep(0.001)
        assert not rest.is_set()


def test_a_thread_that_has_waited_its_longest_goes_on_for_a_while(order, monkeypatch):
    monkeypatch.setattr(module, "OWED_SECONDS", 3600)
    order.rests[Rank.LOOP].clear()
    for _ in range(3):
        order.stand_aside()
    assert order.rests[Rank.LOOP].waits == 1


def test_no_thread_waits_once_the_process_is_stopping(order):
    order.rests[Rank.LOOP].clear()
    order.door_rests.clear()
    order.end()
    order.stand_aside()
    assert (order.rests[Rank.LOOP].waits, order.door_rests.is_set()) == (0, True)


def test_threads_stand_aside_while_the_loop_is_awake_and_the_loop_never_does(order):
    rest = order.rests[Rank.LOOP]

    async def run():
        order.watch(asyncio.get_running_loop())
        await asyncio.sleep(0.001)
        order.stand_aside()
        assert rest.waits == 0
        thread = threading.Thread(target=order.stand_aside)
        thread.start()
        thread.join()
        assert rest.waits == 1
        assert await asyncio.to_thread(threading.Event.wait, rest, 20)

    asyncio.run(run())


@pytest.mark.sqlite
@pytest.mark.django_db(transaction=True)
def test_a_thread_never_stands_aside_with_the_write_lock_of_sqlite(order, monkeypatch):
    monkeypatch.setattr(module, "precedence", order)
    (rest := order.rests[Rank.MOVE]).clear()
    with connection.execute_wrapper(module._query_in_turn):
        with transaction.atomic():
            Pulse.objects.exists()
            order.stand_aside()  # As a template does, such as a mail's.
        Outage.objects.create(pk=Outage.Part.WEB, until=timezone.now())
        assert rest.waits == 0
        Pulse.objects.exists()
    assert rest.waits == 1
