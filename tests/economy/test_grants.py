import pytest

from economy import ledger, wallets
from economy.audit import audit
from economy.ledger import Grant, KeyReused, LedgerError
from economy.models import Transfer
from tests.accounts.people import member
from tests.economy.books import NOW, member_with

pytestmark = pytest.mark.django_db


def grant(*grants):
    ledger.grant_each(Transfer.Kind.LEAGUE, ledger.LEAGUES, grants, NOW)


def test_each_grant_is_paid_once_with_or_without_a_wallet():
    rich, new, passed_over = member_with(100), member(), member()
    grant(Grant(rich.pk, 30, "a"))
    grant(Grant(rich.pk, 30, "a"), Grant(new.pk, 20, "b"), Grant(passed_over.pk, 0, "c"))
    assert [wallets.balance(user.pk) for user in (rich, new, passed_over)] == [130, 20, 0]
    assert audit().problems == []


def test_a_bad_grant_stops_the_others_too():
    first, second = member(), member()
    grant(Grant(second.pk, 5, "taken"))
    for bad, error in [
        (Grant(second.pk, 6, "taken"), KeyReused),
        (Grant(second.pk, -1, "b"), LedgerError),
        (Grant(second.pk, 1.5, "b"), LedgerError),
        (Grant(first.pk, 1, "b"), LedgerError),
    ]:
        with pytest.raises(error):
            grant(Grant(first.pk, 10, "a"), bad)
    assert (wallets.balance(first.pk), wallets.balance(second.pk)) == (0, 5)
