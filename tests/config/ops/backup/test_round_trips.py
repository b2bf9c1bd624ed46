"""One staked match, carried in mid-hand from stack to stack by the real commands."""

import gzip
import json
import sqlite3
import stat
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from config.local.processes import start_all
from tests.config.commands import istaka, one_line_error
from tests.support.sites import EmbeddedTestSite, ServicesTestSite
from tests.support.tables import SetTable

pytestmark = pytest.mark.slow

PATIENT = {"ISTAKA_TIMING": "turn=3000,hold=3000"}
SET_UP = """
    from django.db import transaction
    from django.utils import timezone
    from accounts.reach.webpush import site_key
    from economy.members import welcome
    from tables.store import packing
    from tests.accounts.people import member
    from tests.support import table_setter
    from tests.tables.review.matches import finished

    def with_chips():
        user = member()
        welcome(user, timezone.now())
        return user

    member("Çağrı Işık")
    site_key()
    table_setter.guest = with_chips
    deal = {"indicator": "Y7", "racks": {"1": "R1 R2 R3 B5 B6 B7 K9 Y9 R9 B9 K11 K12 K13 K1"}, "stock": "Y3"}
    rules = {"preset": "classic", "hands": 1}
    result = table_setter.set_up([0, 1], rules, "public", {"stake": 100, "tier": "rookie"}, None, deal)
    member().delete()
    with transaction.atomic():
        finished([])
        packing.pack_ended(timezone.now() + packing.LEFT_FOR)
"""
AFTERWARDS = """
    from economy.audit import audit
    from tables.models import Seat, Table
    from tables.store.records import record_of
    from tests.accounts.people import member

    assert len(record_of(Table.objects.get(kind="private"))["hands"][0]["moves"]) == 3
    seat = Seat.objects.get(number=1, table__kind="public")
    result = [seat.table.status, seat.prize + seat.fee, audit().problems, member("Yeni").pk]
"""


@pytest.fixture(scope="module")
def folder():
    # Not pytest's own folder: PostgreSQL's user could not reach into that.
    with tempfile.TemporaryDirectory(prefix="istaka-site-") as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture(scope="module")
def first(folder):
    """A stopped embedded site, whose backup was made while it ran. Seat 1 has drawn its winning tile."""
    site = EmbeddedTestSite(folder / "first", PATIENT)
    site.begin_test({})
    with site:
        made = site.python(SET_UP)
        sessions = {int(seat): session for seat, session in made["sessions"].items()}
        site.table = SetTable(made["id"], site.urls, made["cookie_name"], sessions)
        with site.table.connect(0) as starter, site.table.connect(1) as winner:
            starter.play("discard", tile=starter.state["game"]["rack"][0])
            winner.until(lambda state: state["game"]["turn"] == 1)
            site.game = winner.play("draw")["game"]
            site.backup = folder / "first.jsonl.gz"
            site.manage("backup", str(site.backup))
        site.while_running = site.manage("restore", "--replace", str(site.backup), check=False)
    return site


def contents(backup):
    """Each table's rows."""
    tables = {}
    for line in map(json.loads, gzip.decompress(backup.read_bytes()).splitlines()):
        if isinstance(line, dict):
            rows = tables[line.get("table")] = []
        else:
            rows.append(line)
    return tables


def stored_state(site):
    with closing(sqlite3.connect(site.folder / "data" / "istaka.sqlite3")) as database:
        [(state,)] = database.execute("SELECT state FROM tables_table WHERE kind = 'public'")
    return json.loads(state)


def finish_the_match(first, site):
    """With the cookie of the first site, so the sessions and the key have come along too."""
    with replace(first.table, urls=site.urls[:1]).connect(1) as winner:
        assert winner.state["game"] == first.game
        assert winner.play("finish", tile="Y3")["game"]["result"]["finisher"] == 1
    # Three members were kept and a fourth deleted, whose id is not given out again.
    assert site.python(AFTERWARDS) == ["finished", 400, [], 5]


def test_a_site_moves_to_postgresql_and_its_backup_restores_on_sqlite(first, folder):
    services = ServicesTestSite(folder / "services")
    services.environment.update(PATIENT)
    move = ["move_to_postgres", str(first.folder / "data")]
    backup = folder / "services.jsonl.gz"
    try:
        start_all(services.servers)
        assert "another secret key" in one_line_error(services.manage(*move, check=False))
        services.environment["SECRET_KEY"] = key = (first.folder / "data" / "secret-key").read_text()
        assert "The ledger balances" in services.manage(*move).stdout
        services.processes["web1"].start()
        services.manage("backup", str(backup))
        finish_the_match(first, services)
    finally:
        services.stop()

    assert key.encode() not in gzip.decompress(backup.read_bytes())
    # Not the first backup: the site ran on after it, and may have noted when its players were last seen.
    first.manage("backup", str(folder / "stopped.jsonl.gz"))
    before, after = contents(folder / "stopped.jsonl.gz"), contents(backup)
    histories = ("tables_hand", "tables_loggedmove", "tables_packedmatch")
    for table in ("accounts_user", "accounts_pushkey", "economy_entry", "economy_transfer", *histories):
        assert before[table]
        assert sorted(after[table], key=lambda row: row[0]) == before[table]

    home = EmbeddedTestSite(folder / "home", PATIENT | {"SECRET_KEY": key})
    assert "The ledger balances, over 6 transfers" in home.manage("restore", str(backup)).stdout
    assert stored_state(home) == stored_state(first)


def test_a_backup_brings_its_key_and_replaces_a_site_only_when_whole_and_told_to(first, folder):
    site = EmbeddedTestSite(folder / "second", PATIENT)
    site.manage("restore", str(first.backup))
    with site:
        finish_the_match(first, site)

    database = site.folder / "data" / "istaka.sqlite3"
    refusal = one_line_error(site.manage("restore", str(first.backup), check=False))
    assert "already has players (4). Add --replace" in refusal
    before = database.read_bytes()
    cut = folder / "cut.jsonl.gz"
    cut.write_bytes(first.backup.read_bytes()[:-30])
    assert "cut short" in one_line_error(site.manage("restore", "--replace", str(cut), check=False))
    assert database.read_bytes() == before


def test_a_running_site_is_not_restored_over(first):
    assert "already running" in one_line_error(first.while_running)


def test_a_backup_is_private_and_overwrites_nothing(first):
    before = first.backup.read_bytes()
    assert stat.S_IMODE(first.backup.stat().st_mode) == 0o600
    assert "exists" in one_line_error(first.manage("backup", str(first.backup), check=False))
    assert first.backup.read_bytes() == before


def test_a_folder_without_a_site_gives_no_backup(tmp_path):
    done = istaka("backup", tmp_path / "empty.gz", ISTAKA_DATA_DIR=tmp_path / "data")
    assert "There is no site" in one_line_error(done)
    assert [each.name for each in tmp_path.iterdir()] == ["data"]
