import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from functools import partial
from threading import Barrier, Event

import pytest
from django.db import connection, transaction
from django.db.models import F
from django.test import Client

from accounts.models import Friendship, User
from accounts.plumbing.rates import Rate
from accounts.plumbing.refusals import Refused
from accounts.social.friends import befriend, block
from accounts.standing.online import touch
from accounts.standing.vip import grant_vip
from rules_engine import Rules
from tables.lobby import rooms
from tables.models import Table
from tests.accounts.forms import enter_as_guest, sign_up
from tests.accounts.people import member

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*acts):
    line = Barrier(len(acts))

    def run(act):
        line.wait()
        try:
            with suppress(Refused):
                return act()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(acts)) as threads:
        return list(threads.map(run, acts))


def add_xp(user_id, xp):
    User.objects.filter(pk=user_id).update(xp=F("xp") + xp)


def test_no_vip_day_or_xp_is_lost(now):
    user = member()
    at_once(
        *[partial(grant_vip, user.pk, 1, now), partial(add_xp, user.pk, 5), partial(touch, [user.pk], now)]
        * 4
    )
    user.refresh_from_db()
    assert (user.vip_until, user.xp) == (now + timedelta(days=4), 20)


def test_two_who_ask_each_other_become_friends(now):
    one, other = member(), member()
    at_once(partial(befriend, one, other, now), partial(befriend, other, one, now))
    assert Friendship.objects.get().accepted_at == now


def test_no_request_slips_past_a_block(now):
    for _ in range(8):
        one, other = member(), member()
        at_once(partial(befriend, one, other, now), partial(block, other, one, now))
    assert not Friendship.objects.exists()


def test_a_guest_who_sends_the_form_twice_joins_once(client, providers):
    before, second_tab = enter_as_guest(client), Client()
    second_tab.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    at_once(partial(sign_up, client), partial(sign_up, second_tab))
    assert providers.joined == [before.pk] == [User.objects.get().pk]


@pytest.mark.postgres
def test_a_guest_joins_in_their_seat_while_the_end_of_a_match_pays_them(client, now):
    guest = enter_as_guest(client)
    table = rooms.create(host := member(), Rules.from_dict({"preset": "classic"}), now)
    table.seats.filter(user=host).update(user=guest, name=guest.username)
    is_locked = Event()

    def pay():
        with transaction.atomic(), connection.cursor() as cursor:
            Table.objects.select_for_update().get(pk=table.pk)
            is_locked.set()
            waiting = "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            for _ in range(1000):
                if cursor.execute(waiting).fetchone():
                    add_xp(guest.pk, 5)
                    return
                time.sleep(0.01)

    at_once(pay, lambda: is_locked.wait(10) and sign_up(client))
    guest.refresh_from_db()
    assert (guest.username, guest.xp, table.seats.get(user=guest).name) == ("Ayşe", 5, "Ayşe")


def test_a_limit_lets_exactly_its_number_through():
    assert sum(at_once(*[partial(Rate("test", times=5, seconds=60).allows, "one")] * 12)) == 5
