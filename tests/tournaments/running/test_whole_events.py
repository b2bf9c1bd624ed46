import json
import random
from collections import Counter

import pytest

from economy import wallets
from economy.audit import audit
from rules_engine import verify
from tables.models import Seat, Table
from tables.seats import presence
from tables.store.records import record_of
from tests.economy.books import member_with
from tests.tournaments.hall import CHIPS, Event, organiser
from tournaments import demo
from tournaments.desk import oversight
from tournaments.entry import entering, members
from tournaments.models import Format, Participant, Stage, Status, Tournament

pytestmark = pytest.mark.slow


def play_whole(world, event, entrants):
    """In each of the first two rounds one player goes: by leaving the event, then by leaving their table."""
    lots = random.Random(entrants)
    event.rule(oversight.add_house_chips, member_with(1, is_superuser=True), chips=1001)
    event.start(entrants)
    while (row := event.row).stage == Stage.PLAYING:
        bots = [table.count(None) for table in event.seated()]
        assert max(bots) - min(bots) <= 4 // row.sides
        assert sum(bots) < 4
        seat = lots.choice(Seat.objects.filter(engaged=True).order_by("user_id"))
        if row.round == 1:
            event.do(entering.withdraw, seat.user)
        elif row.round == 2:
            presence.leave(seat.table_id, seat.user_id, world.now)
        event.play_round(lots)
        if row.round <= 2:
            assert event.entry(seat.user).status == Status.LEFT
            assert event.standing(seat.user).by_round[row.round] == 0
        event.next_round()

    assert row.stage == Stage.FINISHED
    assert audit().problems == []
    prizes = dict(Participant.objects.values_list("user_id", "prize"))
    assert sum(prizes.values()) == 1001 + row.fee * len(event.players)
    for user in event.players:
        assert wallets.balance(user.pk) == CHIPS - row.fee + prizes[user.pk]
        assert members.why_not_sit(user, world.now) == ""
    assert verify(record_of(Table.objects.latest("ended_at"))).ok
    return list(Counter(row.matches.order_by("round").values_list("round", flat=True)).values())


@pytest.mark.parametrize(
    ("kind", "entrants", "tables"),
    [
        (Format.SWISS, 4, [1, 1, 1]),
        (Format.SWISS, 5, [2, 1, 1]),
        (Format.SWISS, 7, [2, 2, 2]),
        (Format.SWISS, 13, [4, 3, 3]),
        (Format.SWISS, 64, [16, 16, 16]),
        (Format.KNOCKOUT, 4, [1]),
        (Format.KNOCKOUT, 5, [2, 1]),
        (Format.KNOCKOUT, 7, [2, 1]),
        (Format.KNOCKOUT, 13, [4, 2, 1]),
        (Format.KNOCKOUT, 64, [16, 8, 4, 2, 1]),
        (Format.SWISS_FINAL, 4, [1, 1, 1]),
        (Format.SWISS_FINAL, 5, [2, 1, 1]),
        (Format.SWISS_FINAL, 7, [2, 2, 1]),
        (Format.SWISS_FINAL, 13, [4, 3, 1]),
        (Format.SWISS_FINAL, 64, [16, 16, 1]),
    ],
)
def test_a_whole_event_with_drop_outs_pays_its_pool_and_passes_the_audit(world, kind, entrants, tables):
    rounds = 3 if kind == Format.SWISS else 2
    event = Event(world, format=kind, swiss_rounds=rounds, fee=33 if entrants >= 8 else 0)
    assert play_whole(world, event, entrants) == tables


@pytest.mark.parametrize(
    ("kind", "preset"), [*((kind, "classic-teams") for kind in Format), (Format.SWISS, "101-teams")]
)
def test_a_whole_partnership_event_keeps_partners_opposite_each_other(world, kind, preset):
    event = Event(world, preset, format=kind)
    assert play_whole(world, event, 5)[0] == 3
    entries = dict(Participant.objects.values_list("user_id", "entry_id"))
    for table in Table.objects.all():
        seats = [entries.get(seat.user_id) for seat in table.seats.all()]
        assert seats[:2] == seats[2:]


def test_the_demo_has_one_event_really_played_and_others_to_register_for(world):
    people = [member_with(3000) for _ in range(20)]
    demo.fill(people, organiser(), world.now)
    assert Counter(Tournament.objects.values_list("stage", flat=True)) == {"finished": 1, "registration": 4}
    assert [verify(record_of(table)).ok for table in Table.objects.all()] == [True] * 7
    assert audit().problems == []
    assert json.loads(json.dumps(members.export(people[0])))["entries"][0]["rank"] >= 1
