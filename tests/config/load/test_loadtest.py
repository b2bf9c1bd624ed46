import json
import resource
from itertools import product
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from config.load import table as table_module
from config.load.choosing import choose
from config.load.crowd import Crowd
from config.load.inspection import inspect
from config.load.plan import LoadError, Plan
from config.load.player import Player
from config.load.population import populate
from config.load.run import run
from config.load.table import Table
from config.load.tally import percentile_ms
from rules_engine import PRESETS, Rules, choose_move, play_match
from tables import models
from tests.accounts.people import member
from tests.config.commands import istaka


@pytest.mark.slow
def test_it_ends_matches_and_starts_others_on_a_site_of_its_own_whatever_the_environment_names(tmp_path):
    elsewhere = {"ISTAKA_DATA_DIR": tmp_path / "data", "DATABASE_URL": f"sqlite:///{tmp_path}/other"}
    arguments = ["--tables=6", "--seconds=1", "--pace=0.2", "--stage=end", "--json"]
    done = istaka("loadtest", *arguments, cwd=tmp_path, new_python=True, TMPDIR=tmp_path, **elsewhere)
    assert done.returncode == 0, done.stdout + done.stderr
    report = json.loads(done.stdout)
    assert [report[key] for key in ("stack", "tables", "errors", "lost")] == ["embedded", 6, 0, 0]
    assert report["audit_ok"]
    assert 0 < report["matches_finished"] < report["acknowledged"]
    assert 0 < report["moves"] <= report["acknowledged"]
    assert 0 < report["p50_ms"] <= report["p99_ms"]
    assert report["cpu_ms_per_move"] > 0
    assert report["floor_cpu_ms_per_move"] > 0
    assert "Playing" in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_bad_number_is_named():
    done = istaka("loadtest", "--seconds", "nan")
    assert (done.returncode, done.stdout) == (2, "")
    assert "--seconds: 'nan' is not a number from 1 to 86400" in done.stderr


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [("--page-loads=9", "--page-loads needs --evening"), ("--evening --bots=easy", "cannot go with --bots")],
)
def test_flags_that_do_not_go_together_are_refused(flags, complaint):
    with pytest.raises(CommandError, match=complaint):
        call_command("loadtest", *flags.split())


def test_too_few_open_files_are_found_out_before_anything_starts(monkeypatch):
    def refuse(*_limits):
        raise ValueError

    monkeypatch.setattr(resource, "getrlimit", lambda _which: (1024, 1024))
    monkeypatch.setattr(resource, "setrlimit", refuse)
    with pytest.raises(LoadError, match="4,200 open files, and this system allows 1,024"):
        run(Plan(tables=1000), "embedded", 1, pytest.fail)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_client_chooses_from_its_frame_as_the_bot_does_from_its_view(preset):
    def both(view, level, seed):
        move = choose_move(view, level, seed)
        assert choose(json.loads(json.dumps(view.to_dict())), seed) == move.to_dict()
        return move

    play_match(Rules.from_dict({"preset": preset, "hands": 2}), ["medium"] * 4, 1, both)


def test_a_slow_move_is_charged_to_those_that_fell_due_behind_it(monkeypatch):
    clock, sent = SimpleNamespace(now=10), []
    monkeypatch.setattr(table_module, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(table_module, "choose", lambda game, seed: {"move": "draw"})
    monkeypatch.setattr(Player, "send", lambda player, frame: sent.append(frame) or 1)
    crowd = Crowd([], pace=4)
    crowd.last_due = 14
    table = Table(crowd, "t", due=10, idle=False)
    players = [Player(crowd, table, "", door) for door in range(4)]

    def tell(seats, version, at):
        clock.now = at
        state = {
            "type": "state",
            "version": version,
            "table": {"status": "playing", "paused": False, "rules": {"preset": "51"}, "stake": 0},
            "seats": [{"presence": "here"}] * 4,
            "game": {"turn": 0, "phase": "playing"},
            "clock": None,
            "events": [],
        }
        if sent:
            table.acknowledged({"id": sent[-1]["id"], "version": version})
        for seat in seats:
            players[seat].read(json.dumps(state | {"you": {"seat": seat}}).encode())

    tell(range(4), version=1, at=10)
    tell(range(3), version=2, at=11)
    assert (len(sent), crowd.tally.window.latencies) == (1, [])
    tell([3], version=2, at=19)
    tell(range(4), version=3, at=20)
    assert (len(sent), crowd.tally.window.latencies) == (2, [19 - 10, 20 - 14])


def test_an_acknowledged_move_is_lost_unless_it_is_stored_as_it_was_sent(world):
    player, *_ = world.match()
    move = player.best_move()
    player.move(move, request_id="m1")
    kept = [player.table_id, 0, "m1", move]
    assert inspect([kept])["lost"] == 0
    missing, altered = (
        [player.table_id, 0, "m2", move],
        [player.table_id, 0, "m1", {"seat": 0, "move": "take"}],
    )
    assert inspect([kept, missing, altered])["lost"] == 2


@pytest.mark.django_db
def test_every_game_is_played_both_free_and_staked(client):
    parties = populate({"tables": 3 * len(PRESETS)})
    tables = models.Table.objects.filter(status=models.Status.PLAYING)
    assert {(table.preset, table.stake) for table in tables} == set(product(PRESETS, (0, 100)))
    assert inspect([])["audit_problems"] == []
    assert client.get("/wallet/", headers={"cookie": parties[0].cookies[0]}).status_code == 200


@pytest.mark.django_db
def test_a_site_with_a_member_is_never_filled():
    member()
    with pytest.raises(LoadError, match="empty site"):
        populate({"tables": 1})


def test_percentiles_are_spans_that_were_seen():
    spans = [number / 1000 for number in range(200, 0, -1)]
    assert [percentile_ms(spans, percent) for percent in (50, 99, 100)] == [100, 198, 200]
    assert percentile_ms([], 50) is None
