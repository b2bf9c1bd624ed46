import random
import re
from contextlib import contextmanager

import pytest
from django.db import transaction
from django.db.models import F

from config.chaos import plan
from config.chaos.__main__ import lines, main
from config.chaos.checks import check
from config.chaos.run import Report
from economy import escrow, ledger
from economy.models import Transfer
from leagues.models import Result
from tables.models import Career, Damage, LoggedMove, Mover, Seat, Status, Table
from tables.store import outbox
from tests.economy.books import member_with
from tests.support.sites import ServicesTestSite
from tests.tables.running.evening import company
from tests.tournaments.hall import Event
from tournaments import demo
from tournaments.models import Participant, Stage, Tournament

pytestmark = pytest.mark.slow


@pytest.mark.postgres
def test_nothing_is_lost_when_each_kind_of_process_is_killed(capsys, monkeypatch):
    monkeypatch.setattr("config.chaos.run.ServicesSite", ServicesTestSite)
    status = main(["--short"])
    output = capsys.readouterr()
    assert status == 0, output.out + output.err
    assert "6 kills: beat 1, clocks 1, postgres 1, redis 1, web2 1, worker 1" in output.out
    pots, hands = (int(re.search(rf"(\d+) {what}", output.out)[1]) for what in ("pots paid", "running hands"))
    assert pots - hands == 4
    assert hands > 1


def test_a_full_run_follows_from_its_seed_and_spares_no_part():
    full = plan.full(7, kills=50)
    assert full == plan.full(7, kills=50) != plan.full(8, kills=50)
    victims = [victim for episode in full.episodes for victim in episode.pauses]
    assert len(victims) >= 50
    assert min(victims.count(victim) for victim in plan.VICTIMS) >= 6
    long = {tuple(episode.pauses) for episode in full.episodes if episode.seconds > full.turn_seconds}
    assert long == set(plan.BLACKOUTS)


def test_a_slow_resumption_fails_the_run():
    report = Report(resumptions=[("redis", 10.0), ("worker", 10.1)])
    report.faults["Play resumes"] = report.slow_resumptions()
    assert not report.ok
    assert list(lines(report))[-2:] == ["FAILED Play resumes", "         10.1 s after worker"]


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def test_each_check_finds_the_fault_that_it_is_for(world):
    event = Event(world, fee=100, swiss_rounds=1).start(8)
    event.play_round()
    event.next_round()
    players = world.public_match([member_with(1000) for _ in range(4)], tier="rookie", hands=1)
    table, user = players[0].table, players[0].user
    players[0].move(players[0].best_move(), request_id="first")
    demo.play_out(table.pk, world.now, random.Random(0))
    regulars = [member_with(1000), member_with(1000)]
    for _hand in range(2):
        together = company(world, regulars, "101", "rookie")
        demo.play_out(together[0].table_id, world.now, random.Random(0))
    damaged, *_ = world.public_match([member_with(1000)], tier="rookie")
    Table.objects.filter(pk=damaged.table_id).update(state={"format": 0}, version=F("version") + 1)
    damaged.connect()
    outbox.deliver(world.now)
    first = LoggedMove.objects.filter(request_id="first")
    told = {"acknowledged": [[table.pk, 0, "first", first.get().move]], "damaged": damaged.table_id}

    def failing():
        return {name for name, faults in check(told)["faults"].items() if faults}

    def pay_again(user_id):
        legs = ledger.move(100, ledger.BONUSES, ledger.wallet(user_id))
        ledger.transfer(Transfer.Kind.PAYOUT, legs, key="again", now=world.now)

    def play_twice():
        LoggedMove.objects.create(**first.values().get() | {"id": None, "request_id": "second"})

    champion = Participant.objects.order_by("-prize").first().user_id
    faults = [
        ("Every acknowledged move is stored once", lambda: first.update(request_id="another")),
        ("Every record verifies", play_twice),
        ("Every match ends", lambda: Table.objects.filter(pk=table.pk).update(status=Status.PLAYING)),
        ("Every match ends", lambda: Tournament.objects.update(stage=Stage.PLAYING)),
        ("Every match ends", lambda: outbox.post(table, world.now)),
        ("Every stake, payout and prize moves once", lambda: pay_again(user.pk)),
        ("Every stake, payout and prize moves once", lambda: pay_again(champion)),
        ("SP is awarded once", lambda: Career.objects.update(sp=F("sp") * 2)),
        ("SP is awarded once", lambda: Result.objects.filter(user=user).delete()),
        (
            "The audit passes",
            lambda: escrow.hold(escrow.Escrow("stray", ""), user.pk, 1, key="stray", now=world.now),
        ),
        ("Nobody loses a turn", lambda: first.update(mover=Mover.CLOCK)),
        ("Nobody loses a seat", lambda: Seat.objects.filter(user=user).update(was_replaced=True)),
        ("A company stays together", lambda: Seat.objects.filter(pk=together[0].seat.pk).delete()),
        ("A damaged table is set aside", lambda: Damage.objects.all().delete()),
    ]
    assert failing() == set()
    assert {name for name, _plant in faults} == set(check(told)["faults"])
    for name, plant in faults:
        with undone():
            plant()
            assert name in failing()
