"""Runs on a site's database, in a process of its own, for `tests.support.tables.set_table`."""

from contextlib import nullcontext
from unittest import mock

from django.conf import settings
from django.test import Client
from django.utils import timezone

from rules_engine import Deal, Rules
from rules_engine.deal import dealt_size
from rules_engine.tiles import ALL_TILES
from tables import kinds
from tables.play import dealing
from tables.play.changes import changing
from tables.seats import occupants, seating, starting
from tests.accounts.people import guest


def set_up(people, rules, kind, terms, salts, deal):
    now, rules = timezone.now(), Rules.from_dict(rules)
    users = {number: guest() for number in people}
    table = seating.open_table(kinds.POLICIES[kind], rules, now, **terms)
    with changing(table.pk, now) as live:
        for number, user in users.items():
            occupants.seat_person(live, number, user)
        for number in live.free_numbers:
            occupants.seat_bot(live, number)
        if deal or salts:
            _start(live, salts or [""] * 4, deal and _whole_deal(rules, **deal))
    sessions = {number: _session_of(user) for number, user in users.items()}
    return {"id": table.pk, "cookie_name": settings.SESSION_COOKIE_NAME, "sessions": sessions}


def deal_by_hand(table_id, deal):
    """Fill a waiting table with bots, and deal it these tiles."""
    with changing(table_id, timezone.now()) as live:
        for number in live.free_numbers:
            occupants.seat_bot(live, number)
        _start(live, [""] * 4, _whole_deal(Rules.from_dict(live.table.rules), **deal))


def _start(live, salts, deal):
    for seat in live.people:
        seat.salt = salts[seat.number]
        # As after an outage: the seat's clock waits until its browser has arrived.
        seat.excused = True
    with mock.patch.object(dealing, "deal_hand", return_value=deal) if deal else nullcontext():
        starting.start(live)


def _whole_deal(rules, indicator, racks, stock):
    """Make up the named tiles to a whole deal, spreading the rest so that they form few melds."""
    racks, stock = [racks.get(str(seat), "").split() for seat in range(4)], stock.split()
    rest = [ALL_TILES[number * 41 % len(ALL_TILES)] for number in range(len(ALL_TILES))]
    for tile in [indicator, *stock, *(tile for rack in racks for tile in rack)]:
        assert tile in rest, f"{tile} is no tile, or is named a third time."
        rest.remove(tile)
    for seat, rack in enumerate(racks):
        size = dealt_size(rules, 0, seat)
        assert len(rack) <= size, f"Seat {seat} is dealt only {size} tiles."
        rack += [rest.pop() for _ in range(size - len(rack))]
    return Deal.from_dict({"indicator": indicator, "racks": racks, "stock": stock + rest})


def _session_of(user):
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client.session.session_key
