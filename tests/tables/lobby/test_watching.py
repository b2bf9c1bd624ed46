"""A spectator of a running table or an open room is sent nothing that a rack or the stock could change."""

import json

import pytest

from tables.models import Table
from tables.play import broadcast
from tables.play.changes import reading
from tables.play.frames import whole_frame
from tests.accounts.people import guest
from tests.tables.lobby.test_open_rooms import begin, set_listed
from tests.tables.play.test_secrecy import with_hidden_tiles_shuffled
from tests.tables.running.evening import company
from tests.tables.world import TILE


def running_table(world, preset):
    return company(world, [guest() for _seat in range(4)], preset)


def open_room(world, preset):
    host = set_listed(world.open_room(preset=preset, hands=1), True)
    players = [host, *(world.join(host) for _seat in range(3))]
    begin(host)
    return players


@pytest.mark.parametrize(
    ("seat_four", "preset"), [(running_table, "101"), (running_table, "classic"), (open_room, "51")]
)
def test_a_spectator_gets_no_hidden_tile_no_secret_and_no_code(world, monkeypatch, seat_four, preset):
    players = {player.seat.number: player for player in seat_four(world, preset)}
    table, first = players[0].table, players[0]
    Table.objects.update(is_watched=True)
    sent = []
    monkeypatch.setattr(broadcast, "publish", lambda group, message: sent.append(message.get("frame")))
    secrets = list(filter(None, [table.secret, table.code, *table.seats.values_list("salt", flat=True)]))
    public, checked = set(), 0
    while (turn := first.state.turn) is not None and checked < 30:
        with reading(table.pk, world.now) as live:
            honest, hand = whole_frame(live, None), live.state.hand
            live.state = with_hidden_tiles_shuffled(live.state, None)
            assert whole_frame(live, None) == honest
        public |= {hand.indicator, hand.okey, *(tile for pile in hand.piles for tile in pile)}
        public |= set(TILE.findall(json.dumps([honest["game"]["melds"], hand.taken])))
        frames = list(filter(None, sent))
        assert frames or not checked
        for frame in (*frames, broadcast.encode(honest)):
            assert set(TILE.findall(frame)) <= public
            assert not any(secret in frame for secret in secrets)
        sent.clear()
        players[turn].move(players[turn].best_move())
        checked += 1
    assert checked
