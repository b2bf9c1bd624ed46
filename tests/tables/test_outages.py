from tables import presence, pulses
from tables.models import Control, LoggedMove, Pulse, Table
from tests.tables.world import PROCESS


def test_an_outage_of_the_whole_site_is_charged_to_no_clock_and_no_hold(world):
    first, second, *_ = world.match()
    second.do(presence.disconnect)
    world.wait(10)
    world.stand_still(8 * 3600)
    first.connect()
    world.sweep()
    assert not LoggedMove.objects.exists()
    assert first.seconds_left == 15
    world.wait(34)
    assert second.seat.control == Control.PLAYER
    world.wait(1)
    assert second.seat.control == Control.REPLACED


def test_a_clock_started_while_only_the_sweep_was_down_is_not_stretched(world):
    first, second, *_ = world.match()
    world.wait(1)
    world.stand_still(600)
    first.play_turn()
    second.connect()
    world.sweep()
    assert second.seconds_left == 25


def test_a_dead_web_process_stops_its_players_clock_until_they_are_back(world):
    first, second, *_ = world.match()
    first.connect("web-doomed")
    world.wait(21)
    world.dead.add("web-doomed")
    world.wait(30)
    assert not LoggedMove.objects.exists()
    assert second.frame["seats"][0]["presence"] == "away"
    assert not Pulse.objects.filter(pk="web-doomed").exists()
    first.connect()
    assert first.seconds_left == 25


def test_a_player_who_never_returns_from_a_dead_process_is_replaced(world):
    first, second, *_ = world.match()
    first.connect("web-doomed")
    world.dead.add("web-doomed")
    world.wait_until(lambda: second.is_to_move, most_seconds=60)
    assert first.seat.control == Control.REPLACED


def test_a_table_that_cannot_be_loaded_does_not_hold_up_the_others(world, caplog):
    broken, *_ = world.match()
    sound, *_ = world.match()
    Table.objects.filter(pk=broken.table_id).update(state={"format": 1})
    world.wait(25)
    assert LoggedMove.objects.filter(table=sound.table_id).exists()
    assert broken.table_id in caplog.text


def test_while_no_web_process_runs_no_clock_runs_and_no_seat_is_lost(world):
    first, second, *_ = world.match()
    second.do(presence.disconnect)
    world.sweep()
    pulses.beat(pulses.WEB, world.now)
    world.dead |= {pulses.WEB, pulses.SWEEP, PROCESS}
    world.wait(70)
    assert not LoggedMove.objects.exists()
    assert {seat.control for seat in first.table.seats.all()} == {Control.PLAYER}

    world.dead.clear()
    pulses.beat(pulses.WEB, world.now)
    first.connect()
    assert first.seconds_left == 25
    world.wait(45)
    assert second.seat.control == Control.REPLACED
