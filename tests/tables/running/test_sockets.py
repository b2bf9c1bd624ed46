import pytest
from asgiref.sync import sync_to_async

from tests.accounts.people import guest
from tests.tables.running.evening import company, end_hand, press_play
from tests.tables.sockets.test_sockets import open_socket  # noqa: F401

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def playing_and_waiting(world):
    return *company(world, [guest()]), press_play(world)


async def test_a_player_who_is_moved_and_a_spectator_are_sent_on_unasked(
    world,
    playing_and_waiting,
    open_socket,  # noqa: F811
):
    playing, waiting = playing_and_waiting
    seat = await open_socket(waiting.user, waiting.table_id)
    spectator = await open_socket(None, f"{playing.table_id}/watch")
    await seat.next("state")
    assert (await spectator.next("state"))["game"]["rack"] == []

    await sync_to_async(end_hand)(world, playing)
    following = await sync_to_async(lambda: playing.again().arrive())()
    await sync_to_async(world.sweep)()

    url = f"/tables/{following.table_id}/"
    assert await seat.next("goto") == {"type": "goto", "id": None, "url": url}
    assert await seat.next("state") == 4003
    assert (await spectator.next("goto"))["url"] == f"{url}watch/"

    for late in (
        await open_socket(waiting.user, waiting.table_id),
        await open_socket(None, f"{playing.table_id}/watch"),
    ):
        assert (await late.next("goto"))["url"].startswith(url)
    assert (await sync_to_async(seat.client.get)(f"/tables/{waiting.table_id}/")).url == url
