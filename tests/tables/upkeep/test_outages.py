from datetime import timedelta

import pytest
from django.core.cache import cache

from tables.models import Control, LoggedMove, Mover, Outage, Pulse
from tables.seats import presence
from tables.store import pulses
from tables.upkeep import outages, sweep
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
    world.wait(44)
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


def test_web_processes_that_die_together_change_a_table_once(world):
    players = world.match()
    players[0].connect("web-doomed")
    players[1].connect("web-lost")
    version = players[0].table.version
    world.dead |= {"web-doomed", "web-lost"}
    world.wait(10)
    assert [player.seat.connected for player in players] == [False, False, True, True]
    assert players[0].table.version == version + 1
    assert not Pulse.objects.filter(pk__in=world.dead).exists()


def test_a_player_who_never_returns_from_a_dead_process_is_replaced(world):
    first, second, *_ = world.match()
    first.connect("web-doomed")
    world.dead.add("web-doomed")
    world.wait_until(lambda: second.is_to_move, most_seconds=60)
    assert first.seat.control == Control.REPLACED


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


def was_timed_out():
    return LoggedMove.objects.filter(mover=Mover.CLOCK).exists()


def test_a_turn_that_a_short_outage_touched_runs_out_only_after_a_whole_clock(world):
    world.match()
    world.wait(22)
    world.stand_still(4)
    pulses.beat(PROCESS, world.now)
    world.sweep()
    world.wait(24.9)
    assert not was_timed_out()
    world.wait(0.1)
    assert was_timed_out()


def test_an_outage_before_a_turn_began_adds_nothing_to_it(world):
    first, *_ = world.match()
    pulses.note_outage(Outage.Part.WEB, world.now + timedelta(seconds=1))
    world.wait(2)
    first.play_turn()
    world.wait(25)
    assert was_timed_out()


def test_a_hold_that_a_short_outage_touched_lasts_whole_after_it(world):
    _first, second, *_ = world.match()
    second.do(presence.disconnect)
    world.wait(44)
    pulses.note_outage(Outage.Part.WEB, world.now)
    world.wait(44.9)
    assert second.seat.control == Control.PLAYER
    world.wait(0.1)
    assert second.seat.control == Control.REPLACED


def test_a_web_process_that_dies_just_before_the_deadline_costs_no_turn(world):
    world.match()
    world.wait(24.5)
    world.stand_still(0.5)
    world.sweep()
    assert not was_timed_out()
    pulses.beat(PROCESS, world.now)
    world.sweep()
    assert was_timed_out()


def test_a_player_back_from_a_dead_process_before_the_sweep_knew_gets_a_whole_turn(world):
    first, *_ = world.match()
    first.connect("web-doomed")
    world.wait(20)
    first.connect("web-sound")
    assert first.seconds_left == 5
    world.stand_still(3)
    first.connect()
    assert first.seconds_left == 25


def test_web_processes_that_could_not_reach_the_database_keep_their_players(world):
    first, *_ = world.match()
    world.sweep()
    world.stand_still(60)
    world.sweep()
    assert first.seat.connected
    world.dead.add(PROCESS)
    world.wait(6)
    assert not first.seat.connected


def test_a_bot_loses_no_turn_to_a_dead_worker_and_a_person_gains_no_time(world):
    (against_bots,) = world.match(people=1)
    against_bots.play_turn()
    silent, *_ = world.match()
    pulses.beat(pulses.WORKER, world.now)
    for _ in range(30):
        world.stand_still(1)
        pulses.beat(PROCESS, world.now)
        world.sweep()
    timed_out = LoggedMove.objects.filter(mover=Mover.CLOCK).values_list("table", flat=True)
    assert set(timed_out) == {silent.table_id}


def test_a_sweep_that_is_short_of_time_takes_the_clocks_before_the_bots(world):
    silent, *_ = world.match()
    world.wait(15)
    (against_bots,) = world.match(people=1)
    against_bots.play_turn()
    world.stand_still(10)
    Pulse.objects.update(beat_at=world.now)
    with world.committing():
        sweep.sweep(world.now, has_time=lambda: False)
    assert (silent.is_to_move, world.tasks.names) == (False, [])


@pytest.mark.postgres
def test_a_redis_that_has_come_back_empty_counts_as_an_outage(world):
    def noted_at():
        world.stand_still(1)
        outages.note_restarted_servers(world.now)
        return Outage.objects.get().until

    cache.clear()
    assert noted_at() == noted_at()
    cache.clear()
    assert noted_at() == world.now
