"""People at running tables, for any test."""

from rules_engine import Phase
from tables.models import Seat, Status
from tables.play import settlement
from tables.play.changes import changing
from tables.running import arriving
from tests.accounts.people import guest
from tests.tables.world import Player


def press_play(world, user=None, preset="classic", tier="", **more):
    user = user or guest()
    with world.committing():
        return Player(world, user, arriving.play(user, preset, tier, world.now, **more)).arrive()


def follow(player):
    """The player at the table that they have now, as a browser would be after a `goto`."""
    table = Seat.objects.get(user=player.user, engaged=True).table
    return player if table.pk == player.table_id else Player(player.world, player.user, table).arrive()


def dealt(world, *players, most_seconds=60):
    """The players once each has been dealt in, wherever they were moved to."""
    for _second in range(most_seconds + 1):
        world.sweep()
        players = [follow(player) for player in players]
        if all(player.table.status == Status.PLAYING for player in players):
            return players
        world.wait(1)
    raise AssertionError("Somebody was never dealt in.")


def company(world, users, preset="classic", tier=""):
    return dealt(world, *(press_play(world, user, preset, tier) for user in users))


def end_hand(world, player, totals=None):
    """End the hand at once. Unless `totals` are given, the player has finished a Classic one."""
    totals = totals or [20 if number == player.seat.number else 18 for number in range(4)]
    with world.committing(), changing(player.table_id, world.now) as live:
        live.state = live.state._replace(phase=Phase.OVER, totals=tuple(totals))
        settlement.finish_match(live)


def next_hand(world, players):
    end_hand(world, players[0])
    return dealt(world, *(player.again().arrive() for player in players))


def wait_of(player):
    player.world.sweep()
    return follow(player).frame["running"]["wait"]


def tables_of(players):
    return {player.table_id for player in players}
