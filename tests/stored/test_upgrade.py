"""Every stored version's database can be migrated, and its match finished."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from config.load import inside
from config.local.sites import EmbeddedSite
from rules_engine import verify

DUMPS = sorted(Path(__file__).parent.glob("*.sql"))


def test_there_is_a_stored_database():
    assert DUMPS


@pytest.mark.slow
@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_a_staked_match_left_in_mid_hand_is_finished_after_the_upgrade(dump, tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "istaka.sqlite3")) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
        rows = database.execute("SELECT move FROM tables_loggedmove ORDER BY id")
        earlier = [json.loads(move) for (move,) in rows]

    after = inside.call(EmbeddedSite(tmp_path), "tests.stored.match.finish", None)

    for frame in after["frames"]:
        assert (frame["table"]["stake"], frame["game"]["drawn"]) == (100, True)
        assert frame["game"]["melds"]
        assert frame["sheet"]
    record = after["record"]
    assert verify(record).to_dict() == {"ok": True, "totals": record["totals"], "deal_proven": True}
    moves = [move for hand in record["hands"] for move in hand["moves"]]
    assert moves[: len(earlier)] == earlier
    assert len(moves) > len(earlier) > 0
    winners = [seat in record["winners"] for seat in (frame["you"]["seat"] for frame in after["frames"])]
    assert [gain > 0 for gain in after["gains"]] == winners
    assert after["gains"] == after["prizes"]
    assert after["in_escrow"] == [0, 0, 0]
    assert after["audit_problems"] == []
