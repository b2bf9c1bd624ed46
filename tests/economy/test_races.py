"""The same click from several tabs at once. `--services` runs these on PostgreSQL's row locks."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connections

from economy import bonuses, shop, wallets
from economy.audit import audit
from economy.escrow import Escrow, hold, refund
from economy.ledger import Declined, KeyReused
from tests.accounts.people import member
from tests.economy.books import NOW, member_with

pytestmark = pytest.mark.django_db(transaction=True)

TABS = 6


def at_once(act, refusal=Declined):
    """How many of the tabs were not refused."""
    start = Barrier(TABS)

    def click(tab):
        start.wait(10)
        try:
            act(tab)
        except refusal:
            return False
        finally:
            connections.close_all()
        return True

    with ThreadPoolExecutor(TABS) as pool:
        return sum(pool.map(click, range(TABS)))


@pytest.mark.parametrize(
    ("gift", "chips"), [(bonuses.welcome, 5000), (bonuses.claim_bonus, 200), (bonuses.claim_refill, 300)]
)
def test_a_gift_is_paid_once_even_into_a_wallet_not_yet_opened(gift, chips):
    user = member()
    at_once(lambda _tab: gift(user.pk, NOW))
    assert (wallets.balance(user.pk), audit().problems) == (chips, [])


def test_an_item_and_a_ticket_for_vip_are_each_paid_for_once():
    user = member_with(100_000)
    at_once(
        lambda tab: (
            shop.buy(user.pk, "copper", NOW)
            if tab % 2
            else shop.buy_vip(user.pk, 15_000, 30, ticket="t", now=NOW)
        )
    )
    assert wallets.balance(user.pk) == 84_000


def test_chips_for_one_table_pay_for_one_table():
    user = member_with(150)
    seated = at_once(lambda tab: hold(Escrow(f"table:{tab}", ""), user.pk, 100, key=f"seat:{tab}", now=NOW))
    assert (seated, wallets.balance(user.pk)) == (1, 50)


def test_one_key_sent_for_different_transfers_serves_the_first_alone():
    users = [member_with(100) for _tab in range(TABS)]
    paid = at_once(
        lambda tab: hold(Escrow(f"table:{tab}", ""), users[tab].pk, 100, key="k", now=NOW), KeyReused
    )
    assert (paid, sum(wallets.balance(user.pk) for user in users)) == (1, 100 * (TABS - 1))


def test_refunds_that_name_the_same_wallets_in_any_order_do_not_deadlock():
    users = [member_with(1000).pk for _seat in range(4)]

    def play(tab):
        table = Escrow(f"table:{tab}", "")
        order = users[tab % 4 :] + users[: tab % 4]
        for match in range(5):
            for user in order:
                hold(table, user, 10, key=f"{tab}:{match}:{user}", now=NOW)
            refund(table, [(user, 10) for user in order], key=f"{tab}:{match}", now=NOW)

    assert at_once(play) == TABS
    assert ([wallets.balance(user) for user in users], audit().problems) == ([1000] * 4, [])
