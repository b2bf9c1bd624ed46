"""An `arrange` waits in its web process, to be stored with others."""

import pytest
from django.db import OperationalError

from tables.models import Layout
from tables.play import racks
from tables.sockets.heartbeat import heart, keep_layouts
from tests.tables.sockets.test_sockets import open_socket, pair, players  # noqa: F401

# ruff: noqa: F811

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _no_pulse(monkeypatch):
    monkeypatch.setattr(heart, "_wake", lambda: None)


async def arrange(socket, layout):
    await socket.send_json_to({"type": "arrange", "layout": layout})
    # A refusal shows that the frame before it has been read, and stores nothing.
    await socket.send_json_to({"type": "nothing", "id": "after"})
    await socket.next("refused", id="after")


def stored():
    return list(Layout.objects.order_by("seat__number").values_list("text", flat=True))


async def stored_now():
    return [layout.text async for layout in Layout.objects.order_by("seat__number")]


async def test_a_sync_shows_a_seat_its_own_last_arrangement(pair):
    await arrange(pair[0], "R1 _ 100%s")
    for socket, layout in zip(pair, ["R1 _ 100%s", ""], strict=True):
        await socket.send_json_to({"type": "sync", "id": "whole"})
        assert (await socket.next("state", id="whole"))["layout"] == layout


async def test_a_closing_socket_stores_its_arrangement(pair):
    await arrange(pair[0], "R1")
    await pair[0].disconnect(timeout=20)
    assert await stored_now() == ["R1", ""]


async def test_arrangements_outlast_a_fault_and_are_stored_before_the_pulse(pair, monkeypatch):
    def fail(arranged):
        raise OperationalError

    await arrange(pair[0], "R1")
    await arrange(pair[1], "B2")
    seen = []
    with monkeypatch.context() as patch:
        patch.setattr(racks, "keep_layouts", fail)
        with pytest.raises(OperationalError):
            await keep_layouts(heart.sockets, then=lambda: seen.append(stored()))
    await keep_layouts(heart.sockets, then=lambda: seen.append(stored()))
    assert seen == [["R1", "B2"]]
    assert not any(socket.arranged for socket in heart.sockets)


def test_an_earlier_arrangement_never_replaces_a_later_one(players, world):
    earlier = racks.Arranged(players[0].caller, "R1", world.now)
    world.stand_still(1)
    players[0].do(racks.keep_layout, "B2")
    racks.keep_layouts([earlier])
    assert stored() == ["B2", ""]
